import { Badge, Box, Divider, Group, Text } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Fragment } from 'react';
import { describeImport, isUndoable } from '../../messages/import-basics.ts';
import type { ImportRecord } from '../../messages/imports.ts';
import { addressOf } from '../address.ts';
import { Loaded } from '../components/loaded.tsx';
import { Pager, usePaging } from '../components/pager.tsx';
import { Panel } from '../components/panel.tsx';
import { readHistory } from '../data/imports.ts';
import { counted } from '../format.ts';
import { UndoButton } from './undo-button.tsx';

const PAGE = 10;
const POLL_MS = 5000;
const MOMENT = new Intl.DateTimeFormat('en-US', { dateStyle: 'medium', timeStyle: 'short' });

export function History({ onUndone }: { onUndone(id: string): void }) {
  const paging = usePaging(PAGE);
  const read = useQuery({
    queryKey: ['imports', paging],
    queryFn: () => readHistory(paging),
    refetchInterval: POLL_MS,
    placeholderData: keepPreviousData,
  });
  if (read.isPending || read.data?.total === 0) return null;
  return (
    <Panel title="History" about="An import can be undone for a week.">
      <Loaded read={read}>
        {(page) => (
          <>
            {page.items.map((record, place) => (
              <Fragment key={record.id}>
                {place > 0 && <Divider my="xs" />}
                <Entry record={record} onUndone={onUndone} />
              </Fragment>
            ))}
            <Pager page={page} limit={PAGE} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}

function Entry({ record, onUndone }: { record: ImportRecord; onUndone(id: string): void }) {
  const { id, name, importedAt, products, undoneAt, replacedBy } = record;
  return (
    <Group justify="space-between" wrap="nowrap">
      <Box miw={0} style={{ overflowWrap: 'anywhere' }}>
        <Text size="sm" fw={500} c={undoneAt && 'dimmed'}>
          {name}
        </Text>
        <Text size="xs" c="dimmed">
          {MOMENT.format(new Date(importedAt))} ·{' '}
          {products.length === 1 && !undoneAt ? (
            <a className="link" href={addressOf('overview', { product: products[0] })}>
              {products[0]}
            </a>
          ) : (
            counted(products.length, 'product')
          )}{' '}
          · {describeImport(record)}
        </Text>
      </Box>
      {undoneAt && (
        <Badge color="gray" variant="light" flex="none">
          {replacedBy ? 'Replaced' : 'Undone'}
        </Badge>
      )}
      {isUndoable(record) && <UndoButton id={id} name={name} onUndone={onUndone} />}
    </Group>
  );
}
