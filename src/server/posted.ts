import { setImmediate } from 'node:timers/promises';
import type { Receipt } from '../messages/api.ts';
import { type Acceptance, accept, acceptJson } from '../messages/incoming.ts';
import { parseJson } from '../messages/json.ts';
import { MAX_REQUEST_ENTRIES } from '../messages/limits.ts';
import { isReview, type Submission, textLength } from '../messages/review.ts';
import { HttpError } from './errors.ts';

/** A compressed file can hold far more than its size. */
const MAX_CHARACTERS = 64 * 2 ** 20;
const MAX_LISTED = 1000;
const ENTRIES_PER_TURN = 1000;

/** What a request holds: the submissions that passed, and why the others did not. */
export class Posted {
  readonly submissions: Submission[] = [];
  readonly #rejected: Receipt['rejected'] = [];
  #count = 0;
  #characters = 0;

  /** Entries, accepted or not. */
  get size(): number {
    return this.#count;
  }

  add({ submission, cause }: Acceptance, line?: number): void {
    if (this.#count >= MAX_REQUEST_ENTRIES) {
      throw new HttpError(
        413,
        `The request is over the limit of ${MAX_REQUEST_ENTRIES} entries. Send it in parts.`,
      );
    }
    if (submission && isReview(submission)) this.#characters += textLength(submission);
    if (this.#characters > MAX_CHARACTERS) {
      throw new HttpError(413, 'The file holds over 64 MiB of text. Send it with the feed command.');
    }
    if (submission) this.submissions.push(submission);
    else if (this.#rejected.length < MAX_LISTED) this.#rejected.push({ index: this.#count, line, cause });
    this.#count++;
  }

  receipt(): Receipt {
    const accepted = this.submissions.length;
    const unlisted = this.#count - accepted - this.#rejected.length;
    return { accepted, rejected: this.#rejected, ...(unlisted > 0 && { unlisted }) };
  }
}

/** Reads one review, a JSON array or JSON Lines. */
export async function readBody(body: Buffer): Promise<Posted> {
  const posted = new Posted();
  for (const [acceptance, line] of entriesOf(new TextDecoder().decode(body))) {
    posted.add(acceptance, line);
    if (posted.size % ENTRIES_PER_TURN === 0) await setImmediate();
  }
  return posted;
}

function* entriesOf(text: string): Iterable<[Acceptance, line?: number]> {
  const { value, cause } = parseJson(text);
  if (cause === undefined) {
    for (const entry of Array.isArray(value) ? value : [value]) yield [accept(entry)];
    return;
  }
  // A broken array or pretty-printed object must not be read line by line, where half of it might pass.
  if (/^\s*(\[|\{\s*\n)/.test(text)) throw new HttpError(400, `The body is ${cause}`);
  for (let start = 0, line = 1; start < text.length; line++) {
    const end = text.indexOf('\n', start) + 1 || text.length;
    const json = text.slice(start, end);
    if (json.trim()) yield [acceptJson(json), line];
    start = end;
  }
}
