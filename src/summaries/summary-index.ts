import { languageAt, type Opinions } from '../messages/opinions.ts';
import { byPlace, type Placed, placeOf } from './review-order.ts';
import { readSentence, type Sentence } from './sentence.ts';

const LEFT_BY_OTHER_LANGUAGE = 0.02;

export interface Entry extends Placed {
  removed: boolean;
  /** Those read so far. Most reviews of a big product are never read. */
  sentences: Sentence[] | undefined;
}

export function sentenceAt(entry: Entry, at: number): Sentence {
  entry.sentences ??= new Array(entry.opinions.sentences.length);
  entry.sentences[at] ??= readForSummary(entry.opinions, at);
  return entry.sentences[at];
}

/** A summary's reader has English, so another language is quoted only for what no English sentence says. */
function readForSummary(opinions: Opinions, at: number): Sentence {
  const sentence = readSentence(opinions, at);
  if (languageAt(opinions, at) !== 'en') sentence.clarity *= LEFT_BY_OTHER_LANGUAGE;
  return sentence;
}

/** A product's current reviews, as its summary needs them. */
export class SummaryIndex {
  #entries = new Map<Opinions, Entry>();
  #order: Entry[] = [];
  #removals = 0;

  add(opinions: Opinions): void {
    if (opinions.foreign || opinions.sentences.length === 0) return;
    const entry = { opinions, place: placeOf(opinions), removed: false, sentences: undefined };
    this.#entries.set(opinions, entry);
    this.#order.push(entry);
  }

  remove(opinions: Opinions): void {
    const entry = this.#entries.get(opinions);
    if (!entry) return;
    this.#entries.delete(opinions);
    entry.removed = true;
    if (++this.#removals > this.#entries.size) this.#sweep();
  }

  /** Sorting an array that is nearly in order takes linear time. */
  inOrder(): readonly Entry[] {
    if (this.#removals > 0) this.#sweep();
    return this.#order.sort(byPlace);
  }

  #sweep(): void {
    this.#order = this.#order.filter(({ removed }) => !removed);
    this.#removals = 0;
  }
}
