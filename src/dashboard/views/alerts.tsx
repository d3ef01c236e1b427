import { Paper, Stack, Text } from '@mantine/core';
import { BellOff } from 'lucide-react';
import { AlertCard } from '../components/alert-card.tsx';
import { Loaded } from '../components/loaded.tsx';
import { Notice } from '../components/notice.tsx';
import { Pager, usePaging } from '../components/pager.tsx';
import { useRead } from '../data/use-read.ts';
import { counted } from '../format.ts';
import type { ProductProps } from './product-props.ts';

const PAGE = 10;

export function Alerts({ ranking }: ProductProps) {
  return (
    <Loaded read={useRead('alerts', { productId: ranking.productId, ...usePaging(PAGE) })}>
      {(page) =>
        page.total === 0 ? (
          <Paper>
            <Notice
              icon={BellOff}
              title="No alerts"
              about="One is raised when complaints about an aspect rise, a new complaint appears, or the leading aspects change."
            />
          </Paper>
        ) : (
          <Stack>
            <Text size="sm" c="dimmed">
              {counted(page.total, 'incident')}, newest first
            </Text>
            {page.items.map((alert) => (
              <AlertCard key={alert.id} alert={alert} ranking={ranking} />
            ))}
            <Pager page={page} limit={PAGE} />
          </Stack>
        )
      }
    </Loaded>
  );
}
