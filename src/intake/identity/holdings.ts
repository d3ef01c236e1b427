import type { HeldPage, HeldProduct } from '../../messages/imports.ts';

/** What a file's rows are matched with: a service's reviews, or those of a job's earlier files. */
export interface Holdings {
  products(): Promise<HeldProduct[]>;
  /** A page or more for each product. */
  held(productIds: string[]): AsyncIterable<HeldPage>;
}
