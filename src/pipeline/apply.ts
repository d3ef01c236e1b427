import { concatMap, type OperatorFunction } from 'rxjs';
import type { Decoded } from './decode.ts';
import type { Ranker } from './ranker.ts';
import type { Taxonomies } from './taxonomies.ts';

/** Has the ledger decide on each batch, and emits once that is committed. */
export function applyChanges(ranker: Ranker): OperatorFunction<Decoded, void> {
  return concatMap((batch) => ranker.apply(batch));
}

/** Gives the ranker each new state of the taxonomies, and emits once it has taken it on. */
export function applyTaxonomies(ranker: Ranker): OperatorFunction<Taxonomies, void> {
  return concatMap((taxonomies) => ranker.define(taxonomies));
}
