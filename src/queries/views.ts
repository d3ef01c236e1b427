import type { Resolved } from '../interpret/resolved.ts';
import { NO_RULES, type Rules, rulesOf } from '../interpret/rules.ts';
import { fillGradually } from '../store/gradually.ts';
import {
  FILE_RULES,
  type Head,
  heads,
  JOURNAL_LENGTH,
  journalKey,
  journalOf,
  type Revision,
  reviewsOf,
  ruleLayers,
  storedRulesKey,
} from '../store/layout.ts';
import { ProductCache } from '../store/product-cache.ts';
import { type Accumulator, ReviewSet } from '../store/review-set.ts';
import type { Store, Tables } from '../store/store.ts';
import { BorrowedRows } from './borrowed-rows.ts';

/** One product's reviews for a reader, with the indexes that its questions have called for. */
export class View {
  readonly reviews: ReviewSet | BorrowedRows;
  revision: Revision;
  readonly #indexes = new Map<unknown, Accumulator>();

  constructor(reviews: ReviewSet | BorrowedRows, revision: Revision) {
    this.reviews = reviews;
    this.revision = revision;
  }

  /** Built on first use, and kept in step with the reviews after that. Call it only within `Views.read`. */
  async index<Index extends Accumulator>(Kind: new () => Index): Promise<Index> {
    const built = this.#indexes.get(Kind);
    if (built) return built as Index;
    const index = await fillGradually(new Kind(), this.reviews.values());
    this.reviews.attach(index);
    this.#indexes.set(Kind, index);
    return index;
  }
}

/** A product's rows, where a ranker in this process holds them as of that head or later. */
export type HeldRows = (head: Head) => Resolved[] | undefined;

/** Caches views by version, and brings one up to date from a ranker's rows or the product's journal where it can. */
export class Views {
  readonly #store: Store;
  readonly #cache: ProductCache<View>;
  readonly #heldRows?: HeldRows;
  readonly #turns = new Map<string, Promise<unknown>>();

  constructor(store: Store, cacheBytes: number, heldRows?: HeldRows) {
    this.#heldRows = heldRows;
    this.#store = store;
    this.#cache = new ProductCache(cacheBytes);
  }

  /**
   * Reads a view that is at least as new as the store was at the call, and that does not change until `reader`
   * is done. Calls for one product take turns, and so share one load.
   */
  async read<Result>(
    productId: string,
    reader: (view: View) => Result | Promise<Result>,
  ): Promise<Result | undefined> {
    const turn = async () => {
      const view = await this.#update(productId);
      return view && reader(view);
    };
    const mine = this.#turns.get(productId)?.then(turn, turn) ?? turn();
    this.#turns.set(productId, mine);
    try {
      return await mine;
    } finally {
      if (this.#turns.get(productId) === mine) this.#turns.delete(productId);
    }
  }

  /** A product's rows, if they can be had without waiting for a view. They need not be the same objects as a view's. */
  async held(productId: string): Promise<Resolved[] | undefined> {
    const head = this.#heldRows && (await heads.get(this.#store.partitionOf(productId), productId));
    const rows = head && this.#heldRows?.(head);
    return rows?.length ? rows : undefined;
  }

  async #update(productId: string): Promise<View | undefined> {
    const tables = this.#store.partitionOf(productId);
    const head = await heads.get(tables, productId);
    if (!head) return undefined;
    const cached = this.#cache.get(productId);
    const view = (await this.#borrowed(head, cached)) ?? (await storedView(tables, head, cached));
    this.#cache.keep(productId, view);
    return view.reviews.size > 0 ? view : undefined;
  }

  async #borrowed(head: Head, cached?: View): Promise<View | undefined> {
    const isOfWriter = cached?.revision.writer === head.writer;
    // A view that was loaded from the store follows the journal, and keeps its indexes.
    if (isOfWriter && cached.reviews instanceof ReviewSet) return undefined;
    if (isOfWriter && cached.revision.version === head.version) return cached;
    const rows = this.#heldRows?.(head);
    if (!rows) return undefined;
    const view = isOfWriter ? cached : new View(new BorrowedRows(), head);
    await (view.reviews as BorrowedRows).follow(rows);
    view.revision = head;
    return view;
  }
}

async function storedView(tables: Tables, head: Head, cached?: View): Promise<View> {
  if (
    cached?.reviews instanceof ReviewSet &&
    (await catchUp(cached.reviews, cached.revision, tables, head))
  ) {
    const { interpreter } = cached.reviews;
    if (interpreter.rules.id !== (head.rules ?? '')) interpreter.rules = await storedRules(tables, head);
    cached.reviews.revise();
    cached.revision = head;
    return cached;
  }
  const reviews = new ReviewSet();
  reviews.interpreter.rules = await storedRules(tables, head);
  await reviews.load(tables, head.productId);
  reviews.revise();
  return new View(reviews, head);
}

async function storedRules(tables: Tables, { productId, rules }: Head): Promise<Rules> {
  if (!rules) return NO_RULES;
  const layers = await ruleLayers.getMany(tables, [
    FILE_RULES,
    storedRulesKey(''),
    storedRulesKey(productId),
  ]);
  return rulesOf(rules.split('/').map((id, at) => (id ? layers[at] : undefined)));
}

async function catchUp(reviews: ReviewSet, from: Revision, tables: Tables, head: Head): Promise<boolean> {
  const { productId } = head;
  const behind = head.version - from.version;
  if (head.writer !== from.writer || behind < 0 || behind > JOURNAL_LENGTH) return false;
  if (behind === 0) return true;

  const versions = Array.from({ length: behind }, (_, index) => head.version - index);
  const entries = await journalOf(productId).getMany(tables, versions.map(journalKey));
  if (entries.some((entry, index) => entry?.version !== versions[index] || entry.writer !== head.writer)) {
    return false;
  }
  const ids = [...new Set(entries.flatMap((entry) => entry?.ids ?? []))];
  const holdings = await reviewsOf(productId).getMany(tables, ids);
  for (const [index, id] of ids.entries()) reviews.put(holdings[index] ?? { id, current: [] });
  return true;
}
