import { Text } from '@mantine/core';
import { useAddress } from '../address.ts';
import { useRead } from '../data/use-read.ts';
import { counted } from '../format.ts';

/** Says how many reviews trends and alerts leave out, if any. */
export function Undated({ productId }: { productId: string }) {
  const undated = useRead('facets', { productId, ...useAddress().filter }).data?.undated ?? 0;
  return (
    undated > 0 && (
      <Text size="sm" c="dimmed">
        {counted(undated, 'review')} without a date {undated === 1 ? 'is' : 'are'} left out of trends and
        alerts.
      </Text>
    )
  );
}
