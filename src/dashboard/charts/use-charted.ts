import { useAddress } from '../address.ts';
import { useRead } from '../data/use-read.ts';

/**
 * The reviews that a product's charts count, as `facets` and `trends` take them: the filter's, within the
 * window. Dates in the filter replace the window, and so do chosen days that lie before it, as an old alert's do.
 */
export function useCharted(productId: string) {
  const { params, filter } = useAddress();
  const window = useRead('ranking', { productId }).data?.window;
  const { from, to, ...labels } = filter;
  const isWindowed = window && !from && !to && !(params.end && params.end < window.from.slice(0, 10));
  const first = isWindowed ? window.from : from;
  return {
    forFacets: { productId, ...labels, from: first, to },
    forTrends: { productId, ...labels, reviewsFrom: first, reviewsTo: to },
  };
}
