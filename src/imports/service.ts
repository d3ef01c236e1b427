import { Forecast } from '../ledger/forecast.ts';
import { UnavailableError } from '../messages/errors.ts';
import type { HeldProduct } from '../messages/imports.ts';
import type { Runtime } from '../pipeline/ports.ts';
import { cards, heads, pendingRefreshes } from '../store/layout.ts';
import type { Store } from '../store/store.ts';

/** What imports need of a deployment. A runtime has it all, and so has a program that reaches only Kafka. */
export interface Service extends Pick<Runtime, 'submit' | 'pending' | 'imports'> {
  /** The products that a ranker has stored. */
  products(): Promise<HeldProduct[]>;
  /** A store that holds at least these products. */
  storeOf(productIds: ReadonlySet<string>): Promise<Pick<Store, 'partitionOf'>>;
}

export function serviceOf(runtime: Runtime): Service {
  const { store, imports } = runtime;
  return {
    imports,
    submit: (entries) => runtime.submit(entries),
    pending: () => runtime.pending(),
    async storeOf(productIds) {
      const isMissing = async (productId: string) =>
        !(await cards.get(store.partitionOf(productId), productId)) &&
        (await store.isRebuilding?.(productId));
      if (store.isRebuilding && (await Promise.all(Array.from(productIds, isMissing))).includes(true))
        throw new UnavailableError(
          'The store is being rebuilt, so what it holds is not known. Try again shortly.',
        );
      return store;
    },
    products: () => storedProducts(store),
  };
}

/** A new product has a pending refresh before it has a head, so they are read in that order. */
async function storedProducts(store: Store): Promise<HeldProduct[]> {
  const forecast = new Forecast(store);
  const products = new Map<string, HeldProduct>();
  for (const tables of store.partitions) {
    for await (const page of pendingRefreshes.pages(tables))
      for (const { productId } of page) products.set(productId, { productId });
    for await (const page of heads.pages(tables)) {
      const ids = page.map(({ productId }) => productId);
      const listed = await cards.getMany(tables, ids);
      for (const [index, productId] of ids.entries()) {
        const card = listed[index];
        const isGone =
          !card && !products.has(productId) && (await forecast.destination(productId)) === productId;
        products.set(productId, { productId, ratingScale: card?.ratingScale, isGone });
      }
    }
  }
  return [...products.values()];
}
