import type { HeldPage, HeldProduct, HeldReview } from '../../messages/imports.ts';
import type { FileRow } from '../file-row.ts';
import { keyOfHeld } from './held-index.ts';
import type { Holdings } from './holdings.ts';

type Product = HeldProduct & { codes: string[]; reviews: Map<string, HeldReview> };

/** What a job's earlier files hold, so that its next one is matched as a service would match it. */
export class EarlierFiles implements Holdings {
  readonly #products = new Map<string, Product>();

  add({ submission, productCode }: FileRow): void {
    const { productId } = submission;
    const product: Product = this.#products.get(productId) ?? { productId, codes: [], reviews: new Map() };
    this.#products.set(productId, product);
    const { reviews, codes } = product;
    if (productCode !== undefined && !codes.includes(productCode)) codes.push(productCode);
    if (submission.type === 'product-deletion') {
      for (const [key, held] of reviews) if (!('deleted' in held)) reviews.delete(key);
    }
    if (submission.type !== 'review') return;
    const key = `${'source' in submission ? submission.source : ''}\0${submission.id}`;
    const before = reviews.get(key);
    if ('deleted' in submission) reviews.set(key, { ...submission, contentKey: before && keyOfHeld(before) });
    else {
      reviews.set(key, submission);
      product.ratingScale ??= submission.ratingScale;
    }
  }

  async products(): Promise<HeldProduct[]> {
    return [...this.#products.values()];
  }

  async *held(productIds: string[]): AsyncIterable<HeldPage> {
    for (const productId of productIds) {
      const reviews = [...(this.#products.get(productId)?.reviews.values() ?? [])];
      yield { productId, destination: productId, reviews };
    }
  }
}
