import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { ResolvedOptions } from './analyzer-options.ts';
import { shippedPath } from './model-files.ts';

/** Digests of the code, models and lists that each part reads. `npm run fingerprints` writes them. */
export const SHIPPED: Record<'neural' | 'classic' | 'encoder', string> = JSON.parse(
  readFileSync(shippedPath('fingerprints.json'), 'utf8'),
);

/** Changes whenever the analyzer could read a review differently, so stored reviews must be tagged again. */
export function fingerprintOf({ name, classic, trained }: ResolvedOptions): string {
  const parts = [name, classic ? SHIPPED.classic : SHIPPED.neural, trained];
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 8);
}
