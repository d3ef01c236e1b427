import { Badge, Group, Table, Text } from '@mantine/core';
import type { Difference } from '../../messages/comparison.ts';
import { decimalsFor, percent, signed, stars, toneOf } from '../format.ts';
import { Dumbbell, SIDES, type Side } from './sides.tsx';

export interface DifferenceRow extends Difference {
  id: string;
  name: string;
}

interface DifferenceTableProps {
  heading: string;
  rows: DifferenceRow[];
  /** The most rows to show. */
  most: number;
  unit: 'share' | 'stars';
  /** The direction in which a change is good news. */
  better: number;
  /** The sides that have no such figure. */
  unknown?: Side[];
  linkTo(side: Side, id: string): string | undefined;
}

const points = (change: number) => `${signed(change * 100, 1)} pt`;

/** Each row's figure on both sides, the clearest differences first. */
export function DifferenceTable({
  heading,
  rows: all,
  most,
  unit,
  better,
  unknown = [],
  linkTo,
}: DifferenceTableProps) {
  const differs = unknown.length === 0;
  const rows = all
    .map((row) => ({ ...row, beyondNoise: differs && row.beyondNoise, change: row.b - row.a }))
    .sort((x, y) => Number(y.beyondNoise) - Number(x.beyondNoise) || Math.abs(y.change) - Math.abs(x.change))
    .slice(0, most);
  const values = [0, ...rows.flatMap(({ a, b }) => [a, b])];
  const [least, span] = [Math.min(...values), Math.max(...values) - Math.min(...values) || 1];
  const placeOf = (value: number) => (100 * (value - least)) / span;
  const decimals = decimalsFor(...values);
  const spell = (value: number) => (unit === 'stars' ? stars(value, decimals) : percent(value));
  return (
    <Table layout="fixed" horizontalSpacing={6} verticalSpacing={9} highlightOnHover>
      <Table.Thead>
        <Table.Tr>
          <Table.Th>{heading}</Table.Th>
          <Table.Th w="36%" visibleFrom="sm" px="md">
            {differs && (
              <Group justify="space-between">
                <span>{spell(least)}</span>
                <span>{spell(Math.max(...values))}</span>
              </Group>
            )}
          </Table.Th>
          {['A', 'B', 'Change'].map((label) => (
            <Table.Th
              key={label}
              w={{ base: unit === 'share' && label !== 'Change' ? 48 : 72, sm: 96 }}
              ta="right"
            >
              {label}
            </Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map(({ id, name, beyondNoise, change, ...sides }) => (
          <Table.Tr key={id}>
            <Table.Td>
              <Group gap="0 8px">
                <Text size="sm" fw={600} dir="auto" lineClamp={3}>
                  {name}
                </Text>
                {beyondNoise && <Badge size="sm">beyond noise</Badge>}
              </Group>
            </Table.Td>
            <Table.Td visibleFrom="sm" px="md">
              {differs && <Dumbbell a={placeOf(sides.a)} b={placeOf(sides.b)} />}
            </Table.Td>
            {SIDES.map((side) => {
              const href = linkTo(side, id);
              return (
                <Table.Td key={side} ta="right">
                  <a className={href && 'link'} href={href}>
                    {unknown.includes(side) ? '–' : spell(sides[side])}
                  </a>
                </Table.Td>
              );
            })}
            <Table.Td
              ta="right"
              fw={beyondNoise ? 600 : 400}
              c={toneOf(beyondNoise ? Math.sign(change) * better : 0).text}
            >
              {differs ? (unit === 'stars' ? spell : points)(change) : '–'}
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
