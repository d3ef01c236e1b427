import { accept } from '../messages/incoming.ts';
import { isReview, type Review, type Submission, TEXT_FIELDS } from '../messages/review.ts';
import { squash } from './columns/names.ts';
import type { Conventions } from './conventions.ts';
import type { Draft } from './draft.ts';
import type { BadRow, Row } from './formats/row.ts';
import { ReviewIds } from './ids.ts';
import { quoted } from './values/cell.ts';

const NOTES_OF_A_KIND = 5;
const PRODUCTS_COMPARED = 2000;

/** The last step for a file's rows: through the gate that every review passes, with an account of what was lost. */
export class Admission {
  readonly #conventions: Conventions;
  readonly #contract: boolean;
  readonly #note: (text: string) => void;
  readonly #ids = new ReviewIds();
  #unread = 0;
  #garbled = false;
  readonly #products = new Set<string>();
  readonly #spellings = new Map<string, string>();

  constructor(conventions: Conventions, contract: boolean, note: (text: string) => void) {
    this.#conventions = conventions;
    this.#contract = contract;
    this.#note = note;
  }

  admit(rows: Row<Draft>[]): { submissions: Submission[]; rejected: BadRow[] } {
    const submissions: Submission[] = [];
    const rejected: BadRow[] = [];
    for (const { line, value: draft, cause: fault } of rows) {
      if (!draft) {
        rejected.push({ line, cause: fault });
        continue;
      }
      this.#conventions.apply(draft);
      const { submission, cause } =
        this.#contract && draft.unread
          ? { submission: undefined, cause: draft.unread }
          : accept(draft.fields);
      if (!submission) {
        rejected.push({
          line,
          cause:
            draft.unread ??
            cause.replace('give the right ratingScale', 'if the scale is another, give --scale'),
        });
        continue;
      }
      if (isReview(submission)) this.#inspect(submission, draft, line);
      submissions.push(submission);
    }
    return { submissions, rejected };
  }

  #inspect(review: Review, { fields, unread }: Draft, line: number): void {
    if (fields.id !== 0 && !fields.id) this.#ids.numberTwin(review);
    else if (!this.#contract) this.#ids.keepApart(review);

    this.#checkSpelling(review.productId, line);
    if (unread && ++this.#unread <= NOTES_OF_A_KIND)
      this.#note(`line ${line}: ${unread}; the review is kept without it`);
    if (!this.#garbled && TEXT_FIELDS.some((field) => review[field]?.includes('\ufffd'))) {
      this.#garbled = true;
      this.#note(
        `line ${line}: some characters are unreadable; if the file is not UTF-8, name its encoding, as in --encoding windows-1252`,
      );
    }
  }

  #checkSpelling(product: string, line: number): void {
    if (this.#products.has(product) || this.#products.size >= PRODUCTS_COMPARED) return;
    this.#products.add(product);
    const key = squash(product);
    const earlier = this.#spellings.get(key);
    this.#spellings.set(key, product);
    if (earlier !== undefined && this.#products.size - this.#spellings.size <= NOTES_OF_A_KIND) {
      this.#note(
        `line ${line}: ${quoted(product)} and ${quoted(earlier)} are spelt differently, so they are two products`,
      );
    }
  }

  sumUp(): void {
    const { repeats, clashes } = this.#ids;
    if (this.#unread > NOTES_OF_A_KIND)
      this.#note(`reviews kept without a value that could not be read: ${this.#unread}`);
    if (repeats > 0)
      this.#note(
        `rows that repeat an earlier review under its id, and so count once: ${repeats} (--map id= keeps them all)`,
      );
    if (clashes > 0)
      this.#note(`rows that share an id with a different review, and so get their own: ${clashes}`);
  }
}
