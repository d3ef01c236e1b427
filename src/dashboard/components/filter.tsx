import { Button, Group, Paper, Popover, Text } from '@mantine/core';
import { ListFilter, SearchX } from 'lucide-react';
import type { Ranking } from '../../messages/ranking.ts';
import { type Changes, NO_FILTER, useAddress } from '../address.ts';
import { report } from '../data/report.ts';
import { days, describeSlice } from '../format.ts';
import { Chosen } from './chosen.tsx';
import { Notice } from './notice.tsx';
import { SliceFields } from './slice-fields.tsx';

/** A page or a bar that was chosen under one filter means nothing under the next. */
const FROM_THE_TOP: Changes = { page: undefined, start: undefined, end: undefined, until: undefined };

function useRemoveFilter() {
  const { go } = useAddress();
  return () => go({ ...NO_FILTER, ...FROM_THE_TOP });
}

/** Sets the filter that all of a product's views obey, and says which reviews they count. */
export function FilterBar({ ranking: { productId, window } }: { ranking: Ranking }) {
  const { filter, replace } = useAddress();
  const remove = useRemoveFilter();
  const description = describeSlice(filter);
  if (report && !window) return null;
  return (
    <Group gap="xs">
      {!report && (
        <Popover position="bottom-start" shadow="xl" width="min(420px, 100vw - 24px)" trapFocus returnFocus>
          <Popover.Target>
            <Button variant="default" size="xs" leftSection={<ListFilter size={14} />}>
              Filter
            </Button>
          </Popover.Target>
          <Popover.Dropdown>
            <SliceFields
              filter={filter}
              productId={productId}
              onChange={(changes) => replace({ ...changes, ...FROM_THE_TOP })}
            />
          </Popover.Dropdown>
        </Popover>
      )}
      {description && <Chosen label={`Filter: ${description}`} onRemove={remove} />}
      {window && !filter.from && !filter.to && (
        <Text size="xs" c="dimmed">
          Window: {days(window.from, window.to)}, and reviews with no date.
          {!report && ' Dates in the filter replace it.'}
        </Text>
      )}
    </Group>
  );
}

export function NoMatch() {
  const remove = useRemoveFilter();
  return (
    <Paper>
      <Notice
        icon={SearchX}
        title="No reviews match"
        about="None of this product’s reviews passes the filter."
      >
        <Button variant="default" onClick={remove}>
          Remove the filter
        </Button>
      </Notice>
    </Paper>
  );
}
