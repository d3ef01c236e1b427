import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { accept } from '../../src/messages/incoming.ts';
import { isReview, type Review } from '../../src/messages/review.ts';
import { DEFAULT_DATA, readReviewSet } from '../support/data.ts';

export const { values: options, positionals: parts } = parseArgs({
  allowPositionals: true,
  options: {
    data: { type: 'string', default: DEFAULT_DATA },
    python: { type: 'string', default: 'python3' },
    /** Multiplies every size, for a quick trial. */
    scale: { type: 'string', default: '1' },
  },
});

export const scaled = (size: number) => Math.round(size * Number(options.scale));

let pool: Review[] | undefined;

/** Real reviews under their own products, taken evenly from every set. */
export function sampleOf(count: number): Review[] {
  pool ??= readdirSync(join(options.data, 'reviews'))
    .filter((name) => name.endsWith('.jsonl.gz'))
    .flatMap((name) => readReviewSet(options.data, name.replace('.jsonl.gz', '')));
  const all = pool;
  return Array.from({ length: count }, (_, index) => {
    const { submission } = accept({ ...all[Math.floor((index * all.length) / count)], id: `r${index}` });
    if (submission && isReview(submission)) return submission;
    throw new Error(`Review ${index} of the sample is not usable`);
  });
}

/** A prime, so that stepping by it visits every item, and neighbours come from different sets. */
const STRIDE = 7919;
export const mixed = <Item>(items: readonly Item[], index: number) => items[(index * STRIDE) % items.length];
