import { Center, Group, Stack, Text } from '@mantine/core';
import { CircleCheck } from 'lucide-react';
import type { RankedAspect, Ranking } from '../../messages/ranking.ts';
import { counted, decimalsFor, MEANINGS, stars, TONES } from '../format.ts';
import { NameLink } from './name-link.tsx';
import { Notice } from './notice.tsx';
import type { AspectLink } from './ranking-table.tsx';

/** The aspects whose complaints go with the most stars; without ratings, those with the most complaints. */
export function fixesOf({ aspects }: Ranking): RankedAspect[] {
  return aspects
    .filter(({ negative }) => negative > 0)
    .sort((a, b) => b.gain - a.gain || b.negative - a.negative)
    .slice(0, 3);
}

export function FixList({ fixes, linkTo }: { fixes: RankedAspect[]; linkTo: AspectLink }) {
  if (fixes.length === 0) return <Notice icon={CircleCheck} title="No complaints to act on" />;
  return (
    <Stack gap={10} mt="sm">
      {fixes.map(({ id, gain, negative }, index) => (
        <Group key={id} gap="sm" wrap="nowrap">
          <Center w={20} h={20} flex="none" bdrs="xl" bg={TONES.negative.fill} c="white" fz="xs" fw={700}>
            {index + 1}
          </Center>
          <NameLink href={linkTo(id, { polarity: 'negative' })} truncate>
            {id}
          </NameLink>
          <Text size="xs" c="dimmed" flex="none">
            {counted(negative, 'complaint')}
          </Text>
          {gain > 0 && (
            <Text className="figure" size="sm" fw={500} ml="auto" flex="none">
              {stars(gain, decimalsFor(fixes[0].gain))}
            </Text>
          )}
        </Group>
      ))}
      <Text size="xs" c="dimmed">
        {fixes[0].gain > 0
          ? MEANINGS.gain
          : 'The ratings say too little, so these are the most frequent complaints.'}
      </Text>
    </Stack>
  );
}
