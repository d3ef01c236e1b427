import { Forecast } from '../ledger/forecast.ts';
import { UnavailableError } from '../messages/errors.ts';
import type { HeldProduct } from '../messages/imports.ts';
import type { Runtime } from '../pipeline/ports.ts';
import { cards, heads } from '../store/layout.ts';
import type { Store } from '../store/store.ts';

/** What imports need of a deployment. A runtime has it all, and so has a program that reaches only Kafka. */
export interface Service extends Pick<Runtime, 'submit' | 'pending' | 'imports'> {
  /** Those that a ranker has published. */
  products(): Promise<HeldProduct[]>;
  /** It holds at least these products. */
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
    async products() {
      const forecast = new Forecast(store);
      const products: HeldProduct[] = [];
      for (const tables of store.partitions) {
        for await (const page of heads.pages(tables)) {
          const ids = page.map(({ productId }) => productId);
          const listed = await cards.getMany(tables, ids);
          for (const [index, productId] of ids.entries()) {
            const isGone = !listed[index] && (await forecast.destination(productId)) === productId;
            products.push({ productId, ratingScale: listed[index]?.ratingScale, isGone });
          }
        }
      }
      return products;
    },
  };
}
