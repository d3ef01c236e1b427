import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Review } from '../../src/messages/review.ts';
import { DEFAULT_DATA, readReviewSet, scratchFolder, writeLines } from '../support/data.ts';

export const { values: options, positionals: parts } = parseArgs({
  allowPositionals: true,
  options: {
    data: { type: 'string', default: DEFAULT_DATA },
    python: { type: 'string', default: 'python3' },
    sizes: { type: 'string', default: '100,28000,280000' },
  },
});

export const SIZES = options.sizes.split(',').map(Number);
/** What only repeats an analysis that is timed elsewhere is left out above this size. */
export const MODERATE = 28_000;
export const PRODUCT = 'product-0';
export const QUESTION = 'What do people dislike about the sound?';
export const folder = scratchFolder();

const SETS = ['bestbuy-monitors', 'amazon-phones', 'amazon-earphones', 'amazon-devices'];
const pool = SETS.flatMap((set) => readReviewSet(options.data, set));
/** A prime, so that stepping by it visits the whole pool, and every size has the same mix. */
const STRIDE = 7919;
const COUNTRIES = ['US', 'US', 'US', 'US', 'US', 'US', 'US', 'US', 'GB', 'DE'];

/** Real reviews of electronics, as one product or several. Past the 35,000 there are, they come again under new ids. */
export function reviewsOf(count: number, products = 1): Review[] {
  return Array.from({ length: count }, (_, index) => ({
    ...pool[(index * STRIDE) % pool.length],
    productId: `product-${index % products}`,
    id: `r${index}`,
    attributes: { country: COUNTRIES[index % COUNTRIES.length] },
  }));
}

export const fileOf = (count: number, products = 1) =>
  writeLines(join(folder, `${count}-${products}.jsonl`), reviewsOf(count, products));
