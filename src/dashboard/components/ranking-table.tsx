import { Badge, Box, Button, Group, Table, Text, Tooltip } from '@mantine/core';
import { BellRing } from 'lucide-react';
import { useState } from 'react';
import type { RankedAspect, Ranking } from '../../messages/ranking.ts';
import type { Changes } from '../address.ts';
import { counted, decimalsFor, MEANINGS, number, percent, stars, TONES, toneOf } from '../format.ts';

const LEADING = 10;

export type AspectLink = (aspect: string, params?: Changes) => string;

interface RankingTableProps {
  ranking: Ranking;
  alerted: Set<string>;
  linkTo: AspectLink;
}

export function RankingTable({ ranking: { aspects, meanRating }, alerted, linkTo }: RankingTableProps) {
  const [all, setAll] = useState(false);
  const shown = all ? aspects : aspects.slice(0, LEADING);
  const decimals = decimalsFor(...shown.map(({ impact }) => impact));
  const widest = Math.max(...shown.map(({ importance, interval }) => Math.max(importance, interval[1]))) || 1;
  return (
    <>
      <Table layout="fixed" verticalSpacing={6} horizontalSpacing={6} highlightOnHover>
        <Table.Thead>
          <Table.Tr>
            <Table.Th w={30}>#</Table.Th>
            <Table.Th>Aspect</Table.Th>
            <Table.Th w={{ base: '32%', sm: '25%' }}>
              <Explained label="Importance" meaning={MEANINGS.importance} />
            </Table.Th>
            <Table.Th w={88} ta="right">
              <Explained label="Impact" meaning={MEANINGS.impact} />
            </Table.Th>
            <Table.Th w="26%" ta="center" visibleFrom="sm">
              Complaints and praise
            </Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {shown.map((aspect, index) => (
            <Table.Tr key={aspect.id}>
              <Table.Td c="dimmed" fz="xs">
                {index + 1}
              </Table.Td>
              <Table.Td>
                <Name aspect={aspect} alerted={alerted.has(aspect.id)} href={linkTo(aspect.id)} />
              </Table.Td>
              <Table.Td>
                <Importance aspect={aspect} widest={widest} />
              </Table.Td>
              <Table.Td ta="right" fw={500} c={toneOf(aspect.impact, decimals).text}>
                {meanRating === null ? '–' : stars(aspect.impact, decimals)}
              </Table.Td>
              <Table.Td visibleFrom="sm">
                <Opinions aspect={aspect} linkTo={linkTo} />
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      {aspects.length > LEADING && (
        <Button variant="subtle" size="compact-sm" mt="xs" fw={500} onClick={() => setAll(!all)}>
          {all ? `Show the leading ${LEADING}` : `Show all ${number(aspects.length)} aspects`}
        </Button>
      )}
    </>
  );
}

function Explained({ label, meaning }: { label: string; meaning: string }) {
  return (
    <Tooltip label={meaning}>
      <Text span inherit tabIndex={0} td="underline dotted">
        {label}
      </Text>
    </Tooltip>
  );
}

function Name({ aspect, alerted, href }: { aspect: RankedAspect; alerted: boolean; href: string }) {
  const others = aspect.terms.filter((term) => term !== aspect.id).slice(0, 3);
  return (
    <>
      <Group gap={6} wrap="nowrap">
        <Text component="a" href={href} className="link" size="sm" fw={600} truncate>
          {aspect.id}
        </Text>
        {alerted && <BellRing size={14} color={TONES.negative.fill} role="img" aria-label="Open alert" />}
        {aspect.evidence === 'thin' && (
          <Tooltip label={MEANINGS.thin}>
            <Badge size="xs" color="gray" flex="none">
              thin
            </Badge>
          </Tooltip>
        )}
      </Group>
      <Text size="xs" c="dimmed" truncate>
        {counted(aspect.reviews, 'review')}
        <Box component="span" visibleFrom="sm">
          {others.length > 0 && ` · ${others.join(', ')}`}
        </Box>
      </Text>
    </>
  );
}

function Importance({ aspect, widest }: { aspect: RankedAspect; widest: number }) {
  const [low, high] = aspect.interval;
  const length = (share: number) => `${(share / widest) * 100}%`;
  const range = `90% range: ${percent(low)} to ${percent(high)}`;
  return (
    <Tooltip label={range}>
      <Group gap={8} wrap="nowrap">
        <Text size="sm" w={36} ta="right">
          {percent(aspect.importance)}
        </Text>
        <div className="track" role="img" aria-label={range}>
          <Box
            w={length(aspect.importance)}
            bg="var(--accent)"
            opacity={aspect.evidence === 'thin' ? 0.4 : 0.85}
          />
          <Box className="whisker" left={length(low)} w={length(high - low)} />
        </div>
      </Group>
    </Tooltip>
  );
}

function Opinions({ aspect, linkTo }: { aspect: RankedAspect; linkTo: AspectLink }) {
  const count = (polarity: 'negative' | 'positive') => (
    <Text
      component="a"
      className="link"
      href={linkTo(aspect.id, { polarity })}
      aria-label={`${TONES[polarity].label} on ${aspect.id}: ${aspect[polarity]}`}
      size="xs"
      w={42}
      ta={polarity === 'negative' ? 'right' : 'left'}
      c={TONES[polarity].text}
    >
      {number(aspect[polarity])}
    </Text>
  );
  return (
    <Group gap={6} wrap="nowrap">
      {count('negative')}
      <div className="track">
        {(['negative', 'neutral', 'positive'] as const).map((polarity) => (
          <Box key={polarity} flex={aspect[polarity]} bg={TONES[polarity].fill} />
        ))}
      </div>
      {count('positive')}
    </Group>
  );
}
