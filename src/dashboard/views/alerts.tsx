import { Paper, Stack, Text } from '@mantine/core';
import { BellOff } from 'lucide-react';
import { useAddress } from '../address.ts';
import { AlertCard } from '../components/alert-card.tsx';
import { Loaded } from '../components/loaded.tsx';
import { Notice } from '../components/notice.tsx';
import { Pager, usePaging } from '../components/pager.tsx';
import { Undated } from '../components/undated.tsx';
import { useRead } from '../data/use-read.ts';
import { counted, describeSlice } from '../format.ts';
import type { ProductProps } from './product-props.ts';

const PAGE = 10;

export function Alerts({ ranking }: ProductProps) {
  const { productId } = ranking;
  const { filter } = useAddress();
  return (
    <>
      <Undated productId={productId} />
      <Loaded read={useRead('alerts', { productId, ...filter, ...usePaging(PAGE) })}>
        {(page) =>
          page.total === 0 ? (
            <Paper>
              <Notice
                icon={BellOff}
                title={describeSlice(filter) ? 'No alert counts a review that matches' : 'No alerts'}
                about="One is raised when a complaint appears or rises, the rating falls, the number of reviews changes sharply, or the leading aspects change."
              />
            </Paper>
          ) : (
            <Stack>
              <Text size="sm" c="dimmed">
                {counted(page.total, 'alert')}, newest first
              </Text>
              {page.items.map((alert) => (
                <AlertCard key={alert.id} alert={alert} ranking={ranking} />
              ))}
              <Pager page={page} limit={PAGE} />
            </Stack>
          )
        }
      </Loaded>
    </>
  );
}
