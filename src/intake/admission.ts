import { accept } from '../messages/incoming.ts';
import { isReview, type Review, type Submission, TEXT_FIELDS } from '../messages/review.ts';
import { type Layout, namesProducts } from './columns/layout.ts';
import { squash } from './columns/names.ts';
import type { Conventions } from './conventions.ts';
import type { Draft } from './draft.ts';
import type { BadRow, Row } from './formats/row.ts';
import { ReviewIds } from './ids.ts';
import type { Choices } from './options.ts';
import { quoted } from './values/cell.ts';

const NOTES_OF_A_KIND = 5;
const PRODUCTS_COMPARED = 2000;

/** The last step for a file's rows: through the gate that every review passes, with an account of what was lost. */
export class Admission {
  readonly #conventions: Conventions;
  readonly #layout: Layout;
  readonly #choices: Choices;
  readonly #ids = new ReviewIds();
  #unread = 0;
  #unplaced: { product: string; rows: number } | undefined;
  #garbled = false;
  readonly #products = new Set<string>();
  readonly #spellings = new Map<string, string>();

  constructor(conventions: Conventions, layout: Layout, choices: Choices) {
    this.#conventions = conventions;
    this.#layout = layout;
    this.#choices = choices;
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
        this.#layout.ownShape && draft.unread
          ? { submission: undefined, cause: draft.unread }
          : accept(draft.fields);
      if (!submission) {
        rejected.push({
          line,
          cause:
            draft.unread ??
            cause.replace(
              'give the right ratingScale',
              `if the scale is another, give ${this.#choices.option('scale')}`,
            ),
        });
        continue;
      }
      if (isReview(submission)) this.#inspect(submission, draft, line);
      submissions.push(submission);
    }
    return { submissions, rejected };
  }

  #inspect(review: Review, { fields, unread, isUnplaced }: Draft, line: number): void {
    const { note, option } = this.#choices;
    if (fields.id !== 0 && !fields.id) this.#ids.numberTwin(review);
    else if (!this.#layout.ownShape) this.#ids.keepApart(review);

    if (isUnplaced) {
      this.#unplaced ??= { product: review.productId, rows: 0 };
      this.#unplaced.rows++;
    }
    this.#checkSpelling(review.productId, line);
    if (unread && ++this.#unread <= NOTES_OF_A_KIND)
      note(`line ${line}: ${unread}; the review is kept without it`);
    if (!this.#garbled && TEXT_FIELDS.some((field) => review[field]?.includes('\ufffd'))) {
      this.#garbled = true;
      note(
        `line ${line}: some characters are unreadable; if the file is not UTF-8, name its encoding, as with ${option('encoding', 'windows-1252')}`,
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
      this.#choices.note(
        `line ${line}: ${quoted(product)} and ${quoted(earlier)} are spelt differently, so they are two products`,
      );
    }
  }

  sumUp(): void {
    const { note, option } = this.#choices;
    const { repeats, clashes } = this.#ids;
    if (this.#unplaced && namesProducts(this.#layout)) {
      const { product, rows } = this.#unplaced;
      note(`reviews that name no product, and so are kept together as ${quoted(product)}: ${rows}`);
    }
    if (this.#unread > NOTES_OF_A_KIND)
      note(`reviews kept without a value that could not be read: ${this.#unread}`);
    if (repeats > 0)
      note(
        `rows that repeat an earlier review under its id, and so count once: ${repeats} (${option('map', 'id=')} keeps them all)`,
      );
    if (clashes > 0) note(`rows that share an id with a different review, and so get their own: ${clashes}`);
  }
}
