import { Badge, Box, Button, Group, Table, Text, Tooltip, useMatches } from '@mantine/core';
import { BellRing } from 'lucide-react';
import { useState } from 'react';
import type { RankedAspect, Ranking } from '../../messages/ranking.ts';
import type { Theme } from '../../messages/themes.ts';
import type { Changes } from '../address.ts';
import { AspectChangesLink } from '../aspects/aspect-changes.tsx';
import { AspectMenu } from '../aspects/aspect-menu.tsx';
import { SuggestedMerges } from '../aspects/suggested-merges.tsx';
import { counted, decimalsFor, MEANINGS, number, percent, stars, TONES, toneOf } from '../format.ts';
import { ThemeLine } from '../themes/theme-counts.tsx';
import { Explained } from './explained.tsx';
import { NameLink } from './name-link.tsx';
import { RangeBar } from './range-bar.tsx';

const LEADING = 10;

export type AspectLink = (aspect: string, params?: Changes) => string;

/** With no ratings, or ratings that are all alike, every impact and gain is 0 for want of evidence. */
export const hasStars = ({ aspects }: Ranking) =>
  aspects.some(({ impact, gain }) => impact !== 0 || gain !== 0);

interface RankingTableProps {
  ranking: Ranking;
  themes: Theme[];
  alerted: Set<string>;
  linkTo: AspectLink;
}

export function RankingTable({ ranking, themes, alerted, linkTo }: RankingTableProps) {
  const { productId, aspects } = ranking;
  const [all, setAll] = useState(false);
  const columns = useMatches({ base: 4, sm: 5 });
  const shown = all ? aspects : aspects.slice(0, LEADING);
  const decimals = decimalsFor(...shown.map(({ impact }) => impact));
  const widest = Math.max(...shown.map(({ importance, interval }) => Math.max(importance, interval[1]))) || 1;
  return (
    <>
      <Table layout="fixed" verticalSpacing={6} horizontalSpacing={6} withRowBorders={false}>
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
        {shown.map((aspect, index) => {
          const own = themes.filter((theme) => theme.aspect === aspect.id);
          return (
            <Table.Tbody key={aspect.id} className="row-group">
              <Table.Tr>
                <Table.Td c="dimmed" fz="xs">
                  {index + 1}
                </Table.Td>
                <Table.Td>
                  <Group gap={2} wrap="nowrap" justify="space-between">
                    <Name aspect={aspect} alerted={alerted.has(aspect.id)} href={linkTo(aspect.id)} />
                    <Box visibleFrom="sm" display="flex">
                      <AspectMenu productId={productId} aspect={aspect.id} />
                    </Box>
                  </Group>
                </Table.Td>
                <Table.Td>
                  <Importance aspect={aspect} widest={widest} />
                </Table.Td>
                <Table.Td ta="right" fw={500} c={toneOf(aspect.impact, decimals).text}>
                  {hasStars(ranking) ? stars(aspect.impact, decimals) : '–'}
                </Table.Td>
                <Table.Td visibleFrom="sm">
                  <Opinions aspect={aspect} linkTo={linkTo} />
                </Table.Td>
              </Table.Tr>
              {own.length > 0 && (
                <Table.Tr>
                  <Table.Td />
                  <Table.Td colSpan={columns - 1} pt={0}>
                    <ThemeLine productId={productId} themes={own} />
                  </Table.Td>
                </Table.Tr>
              )}
            </Table.Tbody>
          );
        })}
      </Table>
      <Group justify="space-between" gap="xs" mt="xs">
        {aspects.length > LEADING && (
          <Button variant="subtle" size="compact-sm" fw={500} onClick={() => setAll(!all)}>
            {all ? `Show the leading ${LEADING}` : `Show all ${number(aspects.length)} aspects`}
          </Button>
        )}
        <AspectChangesLink productId={productId} />
      </Group>
      <SuggestedMerges productId={productId} />
    </>
  );
}

function Name({ aspect, alerted, href }: { aspect: RankedAspect; alerted: boolean; href: string }) {
  const others = aspect.terms.filter((term) => term !== aspect.id).slice(0, 3);
  return (
    <Box miw={0}>
      <Group gap={6} wrap="nowrap">
        <NameLink href={href} truncate>
          {aspect.id}
        </NameLink>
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
    </Box>
  );
}

function Importance({ aspect, widest }: { aspect: RankedAspect; widest: number }) {
  const [low, high] = aspect.interval;
  const range = `90% range: ${percent(low)} to ${percent(high)}`;
  return (
    <Tooltip label={range}>
      <Group gap={8} wrap="nowrap">
        <Text size="sm" miw={36} flex="none" ta="right">
          {percent(aspect.importance)}
        </Text>
        <RangeBar
          value={aspect.importance}
          range={aspect.interval}
          widest={widest}
          color="var(--accent)"
          label={range}
          faint={aspect.evidence === 'thin'}
        />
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
