import type { KafkaMessage } from 'kafkajs';
import type { DeadLetter } from '../../messages/dead-letter.ts';
import type { Page, Place } from './kafka/reader.ts';
import type { Outgoing } from './kafka/sender.ts';
import { deadLetterRecord, originOf } from './records.ts';
import type { Topics } from './topics.ts';

/** The pages of a partition that are still in the stages, kept for the sake of their dead letters. */
export class Unsettled {
  readonly #topics: Topics;
  readonly #place: Place;
  readonly #pages: Page[] = [];

  constructor(topics: Topics, place: Place) {
    this.#topics = topics;
    this.#place = place;
  }

  add(page: Page): void {
    this.#pages.push(page);
  }

  /** Forgets the pages up to `position`, and gives the records for their dead letters. */
  settle(position: string | undefined, letters: readonly DeadLetter[]): Outgoing[] {
    const pages = this.#pages.splice(0, this.#pages.findIndex(({ next }) => String(next) === position) + 1);
    if (letters.length === 0) return [];
    const sources = new Map<string, KafkaMessage>(
      pages.flatMap(({ messages }) =>
        messages.map((message) => [originOf(this.#place, message), message] as const),
      ),
    );
    return letters.map((letter) => this.#fittingRecord(letter, sources.get(letter.origin)));
  }

  /** A letter that is too large for its topic keeps less of its value. */
  #fittingRecord(letter: DeadLetter, source?: KafkaMessage): Outgoing {
    const record = deadLetterRecord(this.#topics, letter, source);
    if (this.#topics.fits(record) || letter.value === '') return record;
    const value = letter.value.slice(0, letter.value.length / 2);
    return this.#fittingRecord({ ...letter, value, truncated: true }, source);
  }
}
