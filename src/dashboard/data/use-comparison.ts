import { useEffect, useRef } from 'react';
import type { Slice } from '../../messages/comparison.ts';
import { bothSides } from '../address.ts';
import { queryClient, useRead } from './use-read.ts';

const MOST_PRODUCTS = 1000;

/** A text that changes whenever the reviews of a side's product or category do. */
function useRevision({ productId, category }: Slice): string | undefined {
  const ranking = useRead('ranking', productId ? { productId } : undefined);
  const products = useRead('products', productId ? undefined : { q: category, limit: MOST_PRODUCTS });
  const { isPending, isPlaceholderData } = productId ? ranking : products;
  if (isPending || isPlaceholderData) return undefined;
  const members = products.data?.items.filter((card) => card.category === category);
  return String(productId ? ranking.data?.version : members?.map(({ version }) => version));
}

/** A comparison is costly, so it is read again only once a side has changed and the last reading has ended. */
export function useComparison(a: Slice, b: Slice) {
  const revisions = [useRevision(a), useRevision(b)];
  const revision = revisions.includes(undefined) ? undefined : revisions.join(' ');
  const read = useRead('comparison', bothSides(a, b));
  const { isFetching } = read;
  const shown = useRef(revision);
  useEffect(() => {
    if (revision === undefined || shown.current === undefined) shown.current = revision;
    if (isFetching || revision === shown.current) return;
    shown.current = revision;
    for (const name of ['comparison', 'facets']) queryClient.invalidateQueries({ queryKey: [name] });
  }, [revision, isFetching]);
  return read;
}
