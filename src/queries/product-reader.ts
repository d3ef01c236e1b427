import type { Themed } from '../explanations/traits.ts';
import type { Resolved } from '../interpret/resolved.ts';
import { ProductChanges } from '../ledger/product-changes.ts';
import type { Alert } from '../messages/alert.ts';
import { WHOLE_PRODUCT } from '../messages/change.ts';
import type { Slice } from '../messages/comparison.ts';
import { MergedError, NotFoundError, UnavailableError } from '../messages/errors.ts';
import type { Ranking } from '../messages/ranking.ts';
import type { Catalogue, Themes } from '../messages/themes.ts';
import { inSlice, type Scope } from '../ranking/slice.ts';
import { filterGradually } from '../store/gradually.ts';
import * as layout from '../store/layout.ts';
import { REBUILDING, type Store } from '../store/store.ts';
import type { Table } from '../store/table.ts';
import { ThemeIndex } from '../themes/theme-index.ts';
import { rowsOf } from './themes.ts';
import type { View, Views } from './views.ts';

/** Gives what the store has of a product, its published results and its rows, or says why it has nothing. */
export class ProductReader {
  readonly #store: Store;
  readonly #views: Views;

  constructor(store: Store, views: Views) {
    this.#store = store;
    this.#views = views;
  }

  async themes(productId: string): Promise<Themes> {
    const published = await this.published(layout.themes, productId);
    // A product that an earlier release stored has none until its first refresh.
    if (!published) throw new UnavailableError("The product's themes are being found. Try again shortly.");
    return published;
  }

  async alert(productId: string, id: string): Promise<Alert> {
    const alert = (await this.published(layout.alerts, productId))?.find((each) => each.id === id);
    if (!alert) throw new NotFoundError(`The product has no alert ${JSON.stringify(id)}.`);
    return alert;
  }

  async ranking(productId: string): Promise<Ranking> {
    const published = await layout.rankings.get(this.#store.partitionOf(productId), productId);
    if (!published?.reviews) throw await this.#absence(productId);
    return published;
  }

  /** A slice within the window that the product is ranked over, so that every count is of the same reviews. */
  async scope(productId: string, slice: Slice): Promise<Scope> {
    return { ...slice, window: (await this.ranking(productId)).window };
  }

  async select(productId: string, scope: Scope): Promise<Resolved[]> {
    const rows = (await this.#views.held(productId)) ?? (await this.read(productId, reviewsIn));
    return filterGradually(rows, inSlice(scope));
  }

  async themed(productId: string, slice: Slice, catalogue?: Catalogue): Promise<Themed[]> {
    const scope = await this.scope(productId, slice);
    if (!catalogue)
      return (await this.select(productId, scope)).map((opinions) => ({ opinions, members: [] }));
    return this.read(productId, async (view) => {
      const rows = await rowsOf(await view.index(ThemeIndex), catalogue, scope);
      // The index's own rows change with its catalogue, so they are copied.
      return rows.map(({ opinions, members }) => ({ opinions, members }));
    });
  }

  async published<Value>(table: Table<Value>, productId: string): Promise<Value | undefined> {
    const tables = this.#store.partitionOf(productId);
    const [card, value] = await Promise.all([
      layout.cards.get(tables, productId),
      table.get(tables, productId),
    ]);
    if (!card) throw await this.#absence(productId);
    return value;
  }

  async #absence(productId: string): Promise<Error> {
    const name = JSON.stringify(productId);
    if (await this.#store.isRebuilding?.(productId))
      return new UnavailableError(
        `The store is being rebuilt, and ${name} is not back yet. Try again shortly.`,
      );
    const own = await layout.reviewsOf(productId).get(this.#store.partitionOf(productId), WHOLE_PRODUCT);
    const { mergedInto } = new ProductChanges(own);
    return mergedInto
      ? new MergedError(productId, mergedInto)
      : new NotFoundError(`There is no product ${name}.`);
  }

  async read<Result>(productId: string, reader: (view: View) => Result | Promise<Result>): Promise<Result> {
    const result = await this.#views.read(productId, (view) =>
      view.revision.writer === REBUILDING ? undefined : reader(view),
    );
    if (result === undefined) throw await this.#absence(productId);
    return result;
  }
}

const reviewsIn = ({ reviews }: View) => [...reviews.values()];
