import { Badge, Group, SimpleGrid, Stack, Table, Text } from '@mantine/core';
import { MessageSquareDashed } from 'lucide-react';
import type { Comparison } from '../../messages/comparison.ts';
import { describeUnread } from '../../messages/languages.ts';
import { addressOf, sliceOf } from '../address.ts';
import { useProductName } from '../data/use-read.ts';
import {
  counted,
  decimalsFor,
  describeSlice,
  number,
  percent,
  rating,
  signed,
  stars,
  toneOf,
} from '../format.ts';
import { Notice } from './notice.tsx';
import { Panel } from './panel.tsx';
import { Dumbbell, SIDES, type Side } from './sides.tsx';
import { Stat } from './stat.tsx';
import { useChoice } from './use-choice.tsx';

const SHOWN = 20;

const LABELS = {
  complaintShare: 'Complaints',
  praiseShare: 'Praise',
  importance: 'Importance',
  impact: 'Impact',
};

/** `better` is the direction in which a change is good news. */
const MEASURES = {
  complaintShare: { about: 'The share of reviews that complain', better: -1, polarity: 'negative' },
  praiseShare: { about: 'The share of reviews that praise', better: 1, polarity: 'positive' },
  importance: { about: 'The share of what moves the rating', better: 0, polarity: undefined },
  impact: { about: 'The stars added to the mean rating', better: 1, polarity: undefined },
};

const points = (change: number) => `${signed(change * 100, 1)} pt`;

export function Differences({ comparison }: { comparison: Comparison }) {
  const { meanRating } = comparison;
  return (
    <Stack>
      <SimpleGrid cols={{ base: 1, xs: 3 }}>
        {SIDES.map((side) => (
          <SideStat key={side} side={side} comparison={comparison} />
        ))}
        <Stat
          label="From A to B"
          value={meanRating ? stars(meanRating.b - meanRating.a) : '–'}
          color={meanRating?.beyondNoise ? toneOf(meanRating.b - meanRating.a).text : undefined}
        >
          {meanRating
            ? meanRating.beyondNoise
              ? 'Beyond noise'
              : 'Within noise'
            : 'Both sides need ratings'}
        </Stat>
      </SimpleGrid>
      <ByAspect comparison={comparison} />
    </Stack>
  );
}

function SideStat({ side, comparison }: { side: Side; comparison: Comparison }) {
  const { slice, ranking } = comparison[side];
  const name = useProductName(slice.productId) ?? `Category: ${slice.category}`;
  const { min, max } = comparison.ratingScale;
  const isRescaled =
    comparison.meanRating && (ranking.ratingScale.min !== min || ranking.ratingScale.max !== max);
  const facts = [
    counted(ranking.reviews, 'review'),
    ranking.foreignReviews > 0 && describeUnread(number(ranking.foreignReviews)),
    describeSlice(slice),
    isRescaled && `on A’s scale of ${min} to ${max}`,
  ];
  return (
    <Stat
      label={`${side.toUpperCase()} · ${name}`}
      value={rating(comparison.meanRating?.[side] ?? ranking.meanRating)}
    >
      {facts.filter(Boolean).join(' · ')}
    </Stat>
  );
}

function ByAspect({ comparison }: { comparison: Comparison }) {
  const [measure, control] = useChoice('measure', LABELS, 'complaintShare');
  const { about, better, polarity } = MEASURES[measure];
  const rows = comparison.aspects
    .map((aspect) => ({ id: aspect.id, ...aspect[measure], change: aspect[measure].b - aspect[measure].a }))
    .sort((x, y) => Number(y.beyondNoise) - Number(x.beyondNoise) || Math.abs(y.change) - Math.abs(x.change))
    .slice(0, SHOWN);
  const values = [0, ...rows.flatMap(({ a, b }) => [a, b])];
  const [least, span] = [Math.min(...values), Math.max(...values) - Math.min(...values) || 1];
  const placeOf = (value: number) => (100 * (value - least)) / span;
  const decimals = decimalsFor(...values);
  const spell = (value: number) => (measure === 'impact' ? stars(value, decimals) : percent(value));
  const figure = (side: Side, aspect: string, value: number) => {
    const { slice } = comparison[side];
    const href =
      slice.productId &&
      addressOf('aspect', { product: slice.productId, aspect, polarity, ...sliceOf(slice) });
    return (
      <a className={href && 'link'} href={href}>
        {spell(value)}
      </a>
    );
  };
  const cut = comparison.aspects.length > SHOWN ? `, ${SHOWN} of ${number(comparison.aspects.length)}` : '';
  return (
    <Panel title="Aspect by aspect" about={`${about}. Clearest differences first${cut}.`} actions={control}>
      {rows.length === 0 ? (
        <Notice
          icon={MessageSquareDashed}
          title="No aspects to compare"
          about="One side has too few reviews."
        />
      ) : (
        <Table layout="fixed" horizontalSpacing={6} verticalSpacing={9} highlightOnHover>
          <Table.Thead>
            <Table.Tr>
              <Table.Th>Aspect</Table.Th>
              <Table.Th w="50%" visibleFrom="sm" px="md">
                <Group justify="space-between">
                  <span>{spell(least)}</span>
                  <span>{spell(Math.max(...values))}</span>
                </Group>
              </Table.Th>
              {['A', 'B', 'Change'].map((label) => (
                <Table.Th key={label} w={{ base: 72, sm: 96 }} ta="right">
                  {label}
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {rows.map(({ id, beyondNoise, change, ...sides }) => (
              <Table.Tr key={id}>
                <Table.Td>
                  <Group gap="0 8px">
                    <Text size="sm" fw={600} truncate>
                      {id}
                    </Text>
                    {beyondNoise && <Badge size="sm">beyond noise</Badge>}
                  </Group>
                </Table.Td>
                <Table.Td visibleFrom="sm" px="md">
                  <Dumbbell a={placeOf(sides.a)} b={placeOf(sides.b)} />
                </Table.Td>
                {SIDES.map((side) => (
                  <Table.Td key={side} ta="right">
                    {figure(side, id, sides[side])}
                  </Table.Td>
                ))}
                <Table.Td
                  ta="right"
                  fw={beyondNoise ? 600 : 400}
                  c={toneOf(beyondNoise ? Math.sign(change) * better : 0).text}
                >
                  {measure === 'impact' ? spell(change) : points(change)}
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
    </Panel>
  );
}
