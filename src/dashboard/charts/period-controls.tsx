import { ActionIcon, Paper, SegmentedControl, Stack } from '@mantine/core';
import { CalendarOff, ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAddress } from '../address.ts';
import { Loaded } from '../components/loaded.tsx';
import { Notice } from '../components/notice.tsx';
import { useRead } from '../data/use-read.ts';
import { capitalized, describeSlice } from '../format.ts';
import { useCharted } from './use-charted.ts';
import type { DatedFacets, Series } from './use-series.ts';

/** Shows its children only where some of the charted reviews have dates. */
export function Dated({
  productId,
  children,
}: {
  productId: string;
  children(facets: DatedFacets): ReactNode;
}) {
  const isFiltered = describeSlice(useAddress().filter) !== '';
  return (
    <Loaded read={useRead('facets', useCharted(productId).forFacets)} height={340}>
      {({ from, to, ...facets }) =>
        from && to ? (
          <Stack>{children({ ...facets, from, to })}</Stack>
        ) : (
          <Paper>
            <Notice
              icon={CalendarOff}
              title={isFiltered ? 'No reviews with a date match' : 'These reviews have no dates'}
              about="Trends and alerts count by the time at which a review was written."
            />
          </Paper>
        )
      }
    </Loaded>
  );
}

export function PeriodControls({ series: { choices, period, earlier, later } }: { series: Series }) {
  const { go } = useAddress();
  return (
    <>
      <SegmentedControl
        aria-label="Period"
        data={choices.map((value) => ({ value, label: capitalized(value) }))}
        value={period}
        onChange={(period) => go({ period, until: undefined })}
      />
      {(earlier || later) && (
        <ActionIcon.Group>
          <ActionIcon
            variant="default"
            aria-label="Earlier"
            disabled={!earlier}
            onClick={() => go({ period, until: earlier })}
          >
            <ChevronLeft size={16} />
          </ActionIcon>
          <ActionIcon
            variant="default"
            aria-label="Later"
            disabled={!later}
            onClick={() => go({ period, until: later })}
          >
            <ChevronRight size={16} />
          </ActionIcon>
        </ActionIcon.Group>
      )}
    </>
  );
}
