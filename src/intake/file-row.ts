import type { RatingScale, Review, Submission, TextField } from '../messages/review.ts';
import type { FormerCells } from './columns/former-columns.ts';
import type { BadRow } from './formats/row.ts';

/** A row that has passed the gate, with what it takes to find its product and its review among those held. */
export interface FileRow {
  line: number;
  submission: Submission;
  /** `true` in aspectrank's own shape. An export's id is only `claimed`, and a `row-number` is the weakest claim. */
  id: 'true' | 'claimed' | 'row-number' | 'derived';
  /** Where the product's id is from: it is `exact` in aspectrank's own shape, and where the user gave it. */
  product: 'exact' | 'column' | 'title' | 'file-name';
  /** Beside a title. */
  productCode?: string;
  /** The products into which release 0.1.0 may have read this row. */
  formerProducts?: string[];
  /** The words as that release read them, where they are now read otherwise. */
  written?: Pick<Review, TextField>;
  formerCells?: FormerCells;
  /** A rating as it was written, where nothing but the file's other ratings told its scale. */
  guess?: { rating: number; scale: RatingScale };
}

export interface RowBatch {
  rows: FileRow[];
  /** Those that cannot be used. */
  rejected: BadRow[];
  /** Those that are sound, and are left out: repeats, and reviews of a product that was not asked for. */
  passedOver: BadRow[];
  /** How far into the source these rows are. */
  bytesRead: number;
}
