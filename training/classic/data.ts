import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { DEFAULT_DATA, readLines } from '../../bench/support/data.ts';
import type { Review } from '../../src/messages/review.ts';

/** The folder of public data that `--data` names. */
export const DATA = parseArgs({ options: { data: { type: 'string', default: DEFAULT_DATA } } }).values.data;

export function readRecords<Line>(path: string, atMost = Number.POSITIVE_INFINITY): Line[] {
  const lines = readLines<Line>(join(DATA, path));
  const stride = Math.max(1, Math.ceil(lines.length / atMost));
  return lines.filter((_, index) => index % stride === 0);
}

/** An even sample of each set of reviews, so that no domain outweighs the others. */
export function* reviewSets(atMost: number): Generator<[set: string, reviews: Review[]]> {
  for (const file of readdirSync(join(DATA, 'reviews')).sort()) {
    if (file.endsWith('.jsonl.gz'))
      yield [file.split('.')[0], readRecords<Review>(`reviews/${file}`, atMost)];
  }
}
