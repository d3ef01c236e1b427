import { Alert, List, Paper, SimpleGrid, Text } from '@mantine/core';
import type { ImportReceipt } from '../../messages/imports.ts';
import { capitalized, counted, number } from '../format.ts';

const CAUSES_SHOWN = 10;

const COUNTS = [
  ['added', 'To add', 'Added'],
  ['changed', 'To change', 'Changed'],
  ['unchanged', 'Unchanged', 'Unchanged'],
  ['skipped', 'To skip', 'Skipped'],
] as const;

export function Counts({ receipt, isPreview }: { receipt: ImportReceipt; isPreview?: boolean }) {
  return (
    <>
      <SimpleGrid cols={{ base: 2, xs: 4 }} spacing="xs">
        {COUNTS.map(([count, ahead, done]) => (
          <Paper key={count} px="sm" py="xs" radius="md">
            <Text size="xs" c="dimmed">
              {isPreview ? ahead : done}
            </Text>
            <Text fz={{ base: 18, sm: 22 }} fw={600} c={receipt[count] === 0 ? 'dimmed' : undefined}>
              {receipt[count] === undefined ? '–' : number(receipt[count])}
            </Text>
          </Paper>
        ))}
      </SimpleGrid>
      {receipt.replaces.length > 0 && (
        <Text size="sm">This replaces an earlier import of the same file, which had other options.</Text>
      )}
    </>
  );
}

export function Skips({ receipt: { skips } }: { receipt: ImportReceipt }) {
  const skipped = skips.reduce((sum, { count }) => sum + count, 0);
  if (skipped === 0) return null;
  return (
    <Alert color="yellow" role="note" title={`${counted(skipped, 'row')} skipped`}>
      {skips.slice(0, CAUSES_SHOWN).map(({ cause, count, lines }) => (
        <Text key={cause} size="sm" style={{ overflowWrap: 'anywhere' }}>
          {count === 1 ? 'Line' : 'Lines'} {lines.join(', ')}
          {count > lines.length && ` and ${number(count - lines.length)} more`}: {cause}
        </Text>
      ))}
      {skips.length > CAUSES_SHOWN && (
        <Text size="sm">And {counted(skips.length - CAUSES_SHOWN, 'other cause')}.</Text>
      )}
    </Alert>
  );
}

/** The note that lists the columns is left to their controls. */
export function Notes({ notes }: { notes: string[] }) {
  return (
    <List size="xs" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
      {[...new Set(notes)]
        .filter((note) => !note.startsWith('read as '))
        .map((note) => (
          <List.Item key={note}>{capitalized(note)}</List.Item>
        ))}
    </List>
  );
}
