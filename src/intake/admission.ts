import { contentId } from '../messages/content-id.ts';
import { accept } from '../messages/incoming.ts';
import { isReview, type Review, type Submission, TEXT_FIELDS } from '../messages/review.ts';
import { type Layout, namesProducts } from './columns/layout.ts';
import type { Conventions } from './conventions.ts';
import type { Draft } from './draft.ts';
import type { FileRow, RowBatch } from './file-row.ts';
import type { Row } from './formats/row.ts';
import { lacksId, ReviewIds } from './ids.ts';
import type { Choices } from './options.ts';
import { quoted } from './values/cell.ts';

const NOTES_OF_A_KIND = 5;
const REPEAT = 'it repeats an earlier row';

/** Takes a file's rows through the gate that every review passes, with an account of what was lost. */
export class Admission {
  readonly #conventions: Conventions;
  readonly #layout: Layout;
  readonly #choices: Choices;
  readonly #isProductGiven: boolean;
  readonly #ids = new ReviewIds();
  #unread = 0;
  #repeats = 0;
  #clashes = 0;
  #unplaced: { product: string; rows: number } | undefined;
  #garbled = false;

  constructor(conventions: Conventions, layout: Layout, choices: Choices, isProductGiven: boolean) {
    this.#conventions = conventions;
    this.#layout = layout;
    this.#choices = choices;
    this.#isProductGiven = isProductGiven;
  }

  admit(drafts: Row<Draft>[], bytesRead: number): RowBatch {
    const batch: RowBatch = { rows: [], rejected: [], passedOver: [], bytesRead };
    for (const { line, value: draft, cause: fault } of drafts) {
      if (!draft) {
        batch.rejected.push({ line, cause: fault });
        continue;
      }
      const guess = this.#conventions.apply(draft);
      const { submission, cause } =
        this.#layout.ownShape && draft.unread
          ? { submission: undefined, cause: draft.unread }
          : accept(draft.fields);
      if (!submission) {
        const advice = `if the scale is another, give ${this.#choices.option('scale')}`;
        batch.rejected.push({
          line,
          cause: draft.unread ?? cause.replace('give the right ratingScale', advice),
        });
        continue;
      }
      const row = this.#rowOf(line, submission, draft, guess);
      if (!isReview(submission)) batch.rows.push(row);
      else if (this.#keepApart(submission, row.id, draft)) {
        this.#inspect(submission, draft, line);
        batch.rows.push(row);
      } else {
        this.#repeats++;
        batch.passedOver.push({ line, cause: REPEAT });
      }
    }
    return batch;
  }

  #rowOf(line: number, submission: Submission, draft: Draft, guess: FileRow['guess']): FileRow {
    const { ownShape, numbersRows } = this.#layout;
    const { fields, productCode, formerProducts, formerCells, written } = draft;
    const claim = numbersRows ? 'row-number' : 'claimed';
    const id = isReview(submission) && lacksId(fields) ? 'derived' : ownShape ? 'true' : claim;
    return {
      line,
      submission,
      id,
      product: this.#originOfProduct(draft),
      productCode,
      formerProducts,
      formerCells,
      written,
      guess,
    };
  }

  #originOfProduct({ isUnplaced }: Draft): FileRow['product'] {
    if (isUnplaced) return this.#isProductGiven ? 'exact' : 'file-name';
    if (this.#layout.ownShape) return 'exact';
    return this.#layout.productByName ? 'title' : 'column';
  }

  /** Gives a review an id that no other in the file has, or says that it is no other review. */
  #keepApart(review: Review, kind: FileRow['id'], { author }: Draft): boolean {
    if (kind === 'true') return true;
    if (kind === 'derived') {
      if (this.#ids.isRepeat(review, review.id, author)) return false;
      review.id = this.#ids.twinId(review, review.id);
      return true;
    }
    if (kind === 'row-number' && this.#ids.isRepeat(review, contentId(review), author)) return false;
    const id = this.#ids.distinctId(review);
    if (id === undefined) return false;
    if (id !== review.id) this.#clashes++;
    review.id = id;
    return true;
  }

  #inspect(review: Review, { unread, isUnplaced }: Draft, line: number): void {
    const { note, option } = this.#choices;
    if (isUnplaced) {
      this.#unplaced ??= { product: review.productId, rows: 0 };
      this.#unplaced.rows++;
    }
    if (unread && ++this.#unread <= NOTES_OF_A_KIND)
      note(`line ${line}: ${unread}; the review is kept without it`);
    if (!this.#garbled && TEXT_FIELDS.some((field) => review[field]?.includes('\ufffd'))) {
      this.#garbled = true;
      note(
        `line ${line}: some characters are unreadable; if the file is not UTF-8, name its encoding, as with ${option('encoding', 'windows-1252')}`,
      );
    }
  }

  sumUp(): void {
    const { note } = this.#choices;
    if (this.#unplaced && namesProducts(this.#layout)) {
      const { product, rows } = this.#unplaced;
      note(`reviews that name no product, and so are kept together as ${quoted(product)}: ${rows}`);
    }
    if (this.#unread > NOTES_OF_A_KIND)
      note(`reviews kept without a value that could not be read: ${this.#unread}`);
    if (this.#repeats > 0) note(`rows that repeat an earlier review, and so count once: ${this.#repeats}`);
    if (this.#clashes > 0)
      note(`rows that share an id with a different review, and so get their own: ${this.#clashes}`);
  }
}
