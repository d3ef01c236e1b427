import { Button, Table, Text } from '@mantine/core';
import { use } from 'react';
import { remove, type Sections } from '../../messages/taxonomy-sections.ts';
import { addressOf } from '../address.ts';
import { Panel } from '../components/panel.tsx';
import { Save } from '../data/use-editor.ts';
import { useRead } from '../data/use-read.ts';
import { counted, TONES } from '../format.ts';

type Change = [section: keyof Sections, key: string, words: string];

function useChanges(productId: string): Change[] {
  const own = useRead('definitions', use(Save) && { productId }).data;
  if (!own) return [];
  return [
    ...Array.from(own.rename, ([from, to]): Change => ['rename', from, `“${from}” counts as “${to}”`]),
    ...Array.from(
      own.merge,
      ([name, terms]): Change => ['merge', name, `“${name}” takes in “${terms.join('”, “')}”`],
    ),
    ...Array.from(own.split.keys(), (term): Change => ['split', term, `“${term}” is an aspect of its own`]),
    ...Array.from(own.ignore.keys(), (term): Change => ['ignore', term, `“${term}” is hidden`]),
    ...Array.from(own.corrections, ([key, { reviewId, aspect, polarity }]): Change => {
      const reading =
        aspect === null ? 'about no aspect' : `about “${aspect}”: ${TONES[polarity].label.toLowerCase()}`;
      return ['corrections', key, `A quotation of review ${reviewId} is ${reading}`];
    }),
  ];
}

export function AspectChangesLink({ productId }: { productId: string }) {
  const { length } = useChanges(productId);
  return (
    length > 0 && (
      <Button
        component="a"
        href={addressOf('definitions', { product: productId })}
        variant="subtle"
        size="compact-sm"
        fw={500}
      >
        Your {counted(length, 'change')}
      </Button>
    )
  );
}

export function AspectChanges({ productId }: { productId: string }) {
  const save = use(Save);
  const changes = useChanges(productId);
  if (changes.length === 0) return null;
  return (
    <Panel title="Aspects and corrections" about="Taking one back puts its reviews where they were.">
      <Table verticalSpacing="xs" horizontalSpacing={6}>
        <Table.Tbody>
          {changes.map(([section, key, words]) => (
            <Table.Tr key={`${section} ${key}`}>
              <Table.Td>
                <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
                  {words}
                </Text>
              </Table.Td>
              <Table.Td ta="right" w={110}>
                <Button
                  variant="default"
                  size="xs"
                  onClick={() => save?.(remove(section, key, `Taken back: ${words}`))}
                >
                  Take back
                </Button>
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Panel>
  );
}
