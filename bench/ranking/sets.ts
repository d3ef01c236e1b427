import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { loadAnalyzer } from '../../src/language/analyzer.ts';
import { compareNames } from '../../src/messages/names.ts';
import type { Opinions } from '../../src/messages/opinions.ts';
import type { Review } from '../../src/messages/review.ts';
import { DEFAULT_DATA, readLines, readReviewSet, tagAll, writeLines } from '../support/data.ts';
import { interpreted } from '../support/interpreted.ts';
import { printTable } from '../support/table.ts';

export const { values: options, positionals: parts } = parseArgs({
  allowPositionals: true,
  options: {
    data: { type: 'string', default: DEFAULT_DATA },
    // Every benchmark is given this; these have no peer in Python.
    python: { type: 'string' },
    analyzer: { type: 'string' },
    // Keeps the tagged reviews between runs. Give each analyzer its own folder.
    cache: { type: 'string' },
    // The large product's, in speed.ts.
    reviews: { type: 'string', default: '28000' },
  },
});

export type Product = (Opinions & { subRatings?: Record<string, number> })[];

export const HOTELS = 'tripadvisor-hotels';
const LEAST_REVIEWS = 400;
/** Outside the hotels, a set gives this many products, and each this many reviews at most. */
const PRODUCTS_PER_SET = 5;
const MOST_REVIEWS = 2000;

function byProduct<Item extends { productId: string }>(reviews: Item[]): Item[][] {
  const products = new Map<string, Item[]>(reviews.map(({ productId }) => [productId, []]));
  for (const review of reviews) products.get(review.productId)?.push(review);
  return [...products.values()].sort((a, b) => compareNames(a[0].productId, b[0].productId));
}

export const tag = async (reviews: Review[]) =>
  interpreted(await tagAll(await loadAnalyzer({ analyzer: options.analyzer }), reviews));

/** The tagged products of a set that have 400 reviews or more, in order of id. */
export async function largeProducts(set: string): Promise<Product[]> {
  const cached = options.cache && join(options.cache, `${set}.jsonl`);
  if (cached && existsSync(cached)) return byProduct(readLines<Opinions>(cached));
  const large = byProduct(readReviewSet(options.data, set)).filter(({ length }) => length >= LEAST_REVIEWS);
  const thinned = (reviews: Review[]) =>
    reviews.filter((_, at) => at % Math.ceil(reviews.length / MOST_REVIEWS) === 0);
  const tagged = await tag((set === HOTELS ? large : large.slice(0, PRODUCTS_PER_SET).map(thinned)).flat());
  if (options.cache && cached) {
    mkdirSync(options.cache, { recursive: true });
    writeLines(cached, tagged);
  }
  return byProduct(tagged);
}

export const LARGE_SETS = [
  'amazon-earphones',
  'appstore-apps',
  'bestbuy-monitors',
  'edmunds-cars',
  'glassdoor-employers',
  'skytrax-airlines',
  HOTELS,
];

export function report(title: string, header: string[], rows: (string | number)[][]): void {
  console.log(`${title}\n`);
  printTable(
    header,
    rows.map((row) => row.map((cell) => (typeof cell === 'number' ? cell.toFixed(3) : cell))),
  );
}
