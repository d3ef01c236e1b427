import { hash } from 'node:crypto';
import {
  type Change,
  isOfReview,
  type ProductChange,
  type ProductMarker,
  type ReviewChange,
} from '../messages/change.ts';
import type { Holding } from '../store/holding.ts';
import { compareArrivals } from './arrival.ts';

type Merge = Extract<Change, { type: 'product-merge' }>;

/** What has been done to one product as a whole: its deletions, renamings, merges and undone imports. */
export class ProductChanges {
  /** In order of arrival, like the other lists. */
  readonly #all: ProductChange[];
  readonly #deletions: ProductMarker[];
  readonly #merges: Merge[];
  readonly #undone = new Set<string | undefined>();

  constructor(holding?: Holding) {
    const all = holding?.versions.filter((change) => !isOfReview(change)) ?? [];
    for (const change of all) if (change.type === 'import-undo') this.#undone.add(change.importId);
    this.#all = all.filter(
      (change) => change.type !== 'product-marker' || !this.#undone.has(change.importId),
    );
    this.#deletions = this.#all.filter((change) => change.type === 'product-marker');
    this.#merges = this.#all.filter((change) => change.type === 'product-merge');
  }

  /** Whether they leave a new review alone. */
  get areHarmless(): boolean {
    return this.#all.every(({ type }) => type === 'product-rename');
  }

  /** The name that it was given since it was last deleted. */
  get name(): string | undefined {
    const last = this.#all.findLast(
      ({ type, merged }) => type === 'product-rename' || (type === 'product-marker' && !merged),
    );
    return last?.type === 'product-rename' ? last.productName : undefined;
  }

  /** The product that a review joins if it is sent now. */
  get mergedInto(): string | undefined {
    return this.#mergeOf({ stamp: [0, Infinity, 0] })?.into;
  }

  /** The product's deletions that can take a version. */
  deletionsAfter(version: Change | undefined): ProductMarker[] {
    if (!version) return [];
    return this.#deletions.slice(
      this.#deletions.findLastIndex((each) => compareArrivals(each, version) < 0) + 1,
    );
  }

  /**
   * Whether a version counts as never sent. Beside those of undone imports, these are the markers that release
   * 0.1.0 left for each review of a deleted product, under the arrival of that deletion.
   */
  voids({ type, importId, stamp }: ReviewChange): boolean {
    const isOfDeletion = ({ stamp: [, at, offset] }: ProductMarker) => at === stamp[1] && offset === stamp[2];
    return this.#undone.has(importId) || (type === 'marker' && this.#deletions.some(isOfDeletion));
  }

  /** The version as another product is to hold it, if a merge takes it there. */
  moved(version: ReviewChange): Change | undefined {
    const merge = this.#mergeOf(version);
    return merge && movedBy(merge, version);
  }

  /** The deletions and undoings that must follow the reviews which merges have taken away. */
  followers(): Change[] {
    const deletions = this.#all
      .filter(({ type }) => type === 'product-marker')
      .flatMap((deletion) => {
        const merge = this.#mergeOf(deletion);
        return merge ? [movedBy(merge, deletion)] : [];
      });
    const undoings = this.#all
      .filter((change) => change.type === 'import-undo' && !hasReturned(change))
      .flatMap((undoing) => this.#merges.map((merge) => movedBy(merge, undoing)));
    return [...deletions, ...undoings];
  }

  /** A merge takes what came before it, and what comes after it until the product is deleted. */
  #mergeOf(change: Pick<Change, 'stamp' | 'merged'>): Merge | undefined {
    const merge = this.#merges.find(
      (each) =>
        !this.#deletions.some(
          (deletion) =>
            !deletion.merged && compareArrivals(each, deletion) < 0 && compareArrivals(deletion, change) < 0,
        ),
    );
    return merge && !hasReturned({ ...change, productId: merge.productId }) ? merge : undefined;
  }
}

/** Merges that were sent at one moment can form a circle. What has gone round it stays where it began. */
function hasReturned({ productId, merged }: Pick<Change, 'productId' | 'merged'>): boolean {
  return merged?.from.includes(productId) ?? false;
}

function movedBy(merge: Merge, change: Change): Change {
  const merged = {
    from: [...(change.merged?.from ?? []), merge.productId],
    at: compareArrivals(change, merge) < 0 ? merge.stamp : (change.merged?.at ?? change.stamp),
  };
  const moved = { ...change, productId: merge.into, merged };
  if (isOfReview(moved)) moved.id = idAfter(merge, moved.id);
  return moved;
}

/** A review's id in the product that a merge takes it to. */
export function idAfter(
  { productId, keepApart }: Pick<Merge, 'productId' | 'keepApart'>,
  id: string,
): string {
  if (!keepApart) return id;
  const suffix = hash('sha256', JSON.stringify([productId, id])).slice(0, 8);
  return `${id.slice(0, 200).toWellFormed()}~${suffix}`;
}
