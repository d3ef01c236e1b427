import { Button, CloseButton, Group, Stack, Text } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import { Merge } from 'lucide-react';
import { use } from 'react';
import type { LikelyMerge } from '../../messages/merges.ts';
import { Save } from '../data/use-editor.ts';
import { useRead } from '../data/use-read.ts';
import { merge } from './edits.ts';

const SHOWN = 3;

/** A suggestion that was dismissed stays away in this browser. */
export function SuggestedMerges({ productId }: { productId: string }) {
  const save = use(Save);
  const all = useRead('merges', save && { productId }).data?.items ?? [];
  const own = useRead('definitions', save && { productId }).data;
  const [dismissed, setDismissed] = useLocalStorage<string[]>({
    key: `aspectrank dismissed merges ${productId}`,
    defaultValue: [],
  });
  const keyOf = ({ aspect, into }: LikelyMerge) => [aspect, into].sort().join('\n');
  // What a person has split or merged already is settled.
  const isSettled = (aspect: string) => own?.split.has(aspect) || own?.rename.has(aspect);
  const shown = all
    .filter((pair) => !dismissed.includes(keyOf(pair)) && !isSettled(pair.aspect) && !isSettled(pair.into))
    .slice(0, SHOWN);
  if (!save || shown.length === 0) return null;
  return (
    <Stack role="group" aria-label="Suggested merges" gap={6} mt="sm">
      <Text size="xs" c="dimmed">
        These may be the same. Press one to merge it.
      </Text>
      <Group gap="xs">
        {shown.map((pair) => (
          <Group key={keyOf(pair)} gap={2} wrap="nowrap" maw="100%">
            <Button
              variant="default"
              size="compact-sm"
              fz="xs"
              fw={500}
              leftSection={<Merge size={12} />}
              aria-label={`Merge ${pair.aspect} into ${pair.into}`}
              onClick={() => save(merge([pair.aspect], pair.into))}
            >
              {pair.aspect} into {pair.into}
            </Button>
            <CloseButton
              size="sm"
              aria-label={`Keep ${pair.aspect} apart from ${pair.into}`}
              onClick={() => setDismissed([...dismissed, keyOf(pair)])}
            />
          </Group>
        ))}
      </Group>
    </Stack>
  );
}
