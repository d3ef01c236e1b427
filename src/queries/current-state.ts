import { NotFoundError } from '../messages/errors.ts';
import type { Publication } from '../messages/publication.ts';
import { PERIODS } from '../messages/trend.ts';
import { rankings, themes } from '../store/layout.ts';
import type { Queries } from './queries.ts';

export interface Interest {
  product?: string;
  types: readonly Publication['type'][];
}

/**
 * What a subscriber would know had it been there from the start. One that has been away also learns of
 * the products that are gone, by their empty rankings.
 */
export async function* currentState(
  queries: Queries,
  { product, types }: Interest,
  returning: boolean,
): AsyncIterable<Publication> {
  const { store } = queries;
  for (const tables of product === undefined ? store.partitions : [store.partitionOf(product)]) {
    const pages =
      product === undefined ? rankings.pages(tables) : [await rankings.getMany(tables, [product])];
    for await (const page of pages) {
      for (const ranking of page) {
        if (!ranking || (ranking.reviews === 0 && !returning)) continue;
        if (types.includes('ranking')) yield ranking;
        yield* details(queries, ranking.productId, types);
      }
    }
  }
}

async function* details(
  queries: Queries,
  productId: string,
  types: Interest['types'],
): AsyncIterable<Publication> {
  try {
    const found =
      types.includes('themes') && (await themes.get(queries.store.partitionOf(productId), productId));
    if (found) yield found;
    if (types.includes('summary')) yield await queries.summary(productId);
    if (types.includes('alert')) {
      yield* (await queries.alerts(productId)).items.filter(({ announcedAt }) => announcedAt !== undefined);
    }
    if (types.includes('trend')) {
      for (const period of PERIODS) yield* (await queries.trends(productId, { period })).items;
    }
  } catch (error) {
    if (!(error instanceof NotFoundError)) throw error;
  }
}
