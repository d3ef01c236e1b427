import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { ResolvedOptions } from './analyzer-options.ts';
import { shippedPath } from './model-files.ts';

const ENCODER_DIGITS = 4;

/** Digests of the code, models and lists that each part reads. `npm run fingerprints` writes them. */
export const SHIPPED: Record<'neural' | 'classic' | 'encoder', string> = JSON.parse(
  readFileSync(shippedPath('fingerprints.json'), 'utf8'),
);

/** Changes whenever the analyzer could read a review differently, so stored reviews must be tagged again. It starts with its encoder's. */
export function fingerprintOf({ name, classic, trained }: ResolvedOptions): string {
  const parts = [name, classic ? SHIPPED.classic : SHIPPED.neural, trained];
  const digest = createHash('sha256').update(JSON.stringify(parts)).digest('hex');
  return SHIPPED.encoder.slice(0, ENCODER_DIGITS) + digest.slice(0, 8);
}

/** Only the clause vectors of one encoder can be compared. */
export function encoderOf({ analyzer = '' }: { analyzer?: string }): string {
  return analyzer.slice(0, ENCODER_DIGITS);
}
