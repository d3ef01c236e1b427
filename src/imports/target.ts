import type { HeldPage, HeldProduct, ImportEntry, ImportRecord, Outcome } from '../messages/imports.ts';
import type { Submission } from '../messages/review.ts';

/** A service as an import sees it: in this process, over Kafka, or over HTTP. `without` are imports to take as undone. */
export interface ImportTarget {
  /** The newest first; all, or those of the file that has this digest. */
  history(digest?: string): Promise<ImportRecord[]>;
  record(entry: ImportEntry): Promise<void>;
  /** Whether no other import is before this one. Its place lapses unless it keeps asking. */
  askTurn(id: string): Promise<boolean>;
  products(without: string[]): Promise<HeldProduct[]>;
  held(productIds: string[], without: string[]): AsyncIterable<HeldPage>;
  /** What each would do. Nothing is stored. */
  preview(submissions: Submission[]): Promise<Outcome[]>;
  /** Resolves once they are durable, with what each does if that is known. */
  send(submissions: Submission[]): Promise<Outcome[] | undefined>;
}

export function undoingOf({ id, products }: ImportRecord): Submission[] {
  return products.map((productId) => ({ type: 'import-undo', productId, importId: id }));
}
