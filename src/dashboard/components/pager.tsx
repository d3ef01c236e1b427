import { Group, Pagination, Text } from '@mantine/core';
import { useEffect } from 'react';
import type { Page } from '../../messages/api.ts';
import { useAddress } from '../address.ts';
import { number } from '../format.ts';

export function usePaging(limit: number) {
  const page = Math.max(1, Number.parseInt(useAddress().params.page ?? '', 10) || 1);
  return { offset: (page - 1) * limit, limit };
}

export function Pager({ page: { total, items }, limit }: { page: Page<unknown>; limit: number }) {
  const { go, replace } = useAddress();
  const { offset } = usePaging(limit);
  const pages = Math.ceil(total / limit);
  // Deletions can take away the page that an address names.
  useEffect(() => {
    if (offset > 0 && offset >= total) replace({ page: pages > 1 ? pages : undefined });
  });
  if (pages <= 1) return null;
  return (
    <Group justify="space-between" mt="md">
      <Text size="xs" c="dimmed">
        {number(offset + 1)}–{number(offset + items.length)} of {number(total)}
      </Text>
      <Pagination
        size="sm"
        total={pages}
        value={offset / limit + 1}
        onChange={(page) => go({ page })}
        getControlProps={(control) => ({ 'aria-label': `${control} page` })}
      />
    </Group>
  );
}
