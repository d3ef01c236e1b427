import { Box, Table, Text } from '@mantine/core';
import { withoutTags } from '../../messages/tags.ts';
import { dampedShares } from '../../messages/theme-basics.ts';
import type { Theme } from '../../messages/themes.ts';
import { Sparkline } from '../charts/sparkline.tsx';
import { Explained } from '../components/explained.tsx';
import { RangeBar } from '../components/range-bar.tsx';
import type { AspectLink } from '../components/ranking-table.tsx';
import { useLeading } from '../components/use-leading.tsx';
import type { ThemeList } from '../data/backend.ts';
import { report } from '../data/report.ts';
import { cost, costRange, decimalsFor, KINDS, MEANINGS, number, percent } from '../format.ts';
import { ThemeMenu } from './theme-menu.tsx';
import { ThemeName } from './theme-name.tsx';

const LEADING = 10;

interface TroubleTableProps {
  list: ThemeList;
  troubles: Theme[];
  linkTo: AspectLink;
}

/** Problems and requests, in the order to act in. */
export function TroubleTable({ list, troubles, linkTo }: TroubleTableProps) {
  const { productId, periods, period, reviews } = list;
  const [shown, more] = useLeading(troubles, LEADING);
  const decimals = decimalsFor(...shown.map((theme) => theme.cost ?? 0));
  const widest = Math.max(...shown.map(({ costInterval }) => costInterval?.[1] ?? 0));
  const dated = periods.length >= 3;
  return (
    <>
      <Table layout="fixed" verticalSpacing={7} horizontalSpacing={6} highlightOnHover>
        <Table.Thead>
          <Table.Tr>
            <Table.Th w={34} visibleFrom="xs">
              #
            </Table.Th>
            <Table.Th>Theme</Table.Th>
            <Table.Th w={120} visibleFrom="md">
              Aspect
            </Table.Th>
            <Table.Th w={{ base: 58, sm: 72 }} ta="right">
              Reviews
            </Table.Th>
            <Table.Th w={{ base: 76, sm: 116 }} ta="right">
              <Explained label="Cost" meaning={MEANINGS.cost} />
            </Table.Th>
            {widest > 0 && <Table.Th w={130} visibleFrom="md" aria-label="Range of the cost" />}
            {dated && (
              <Table.Th w={120} pl="md" visibleFrom="sm">
                <Explained
                  label="Trend"
                  meaning={`Its share of the reviews in each of the last ${periods.length} ${period}s.`}
                />
              </Table.Th>
            )}
            {!report && <Table.Th w={30} aria-label="Edit" />}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {shown.map((theme, index) => (
            <Table.Tr key={theme.id}>
              <Table.Td c="dimmed" fz="xs" visibleFrom="xs">
                {index + 1}
              </Table.Td>
              <Table.Td>
                <ThemeName productId={productId} theme={theme} />
                {theme.quotes.length > 0 && (
                  <Text size="xs" c="dimmed" lineClamp={2}>
                    <q dir="auto">{withoutTags(theme.quotes[0].text)}</q>
                  </Text>
                )}
              </Table.Td>
              <Table.Td visibleFrom="md">
                {theme.aspect && (
                  <Text
                    component="a"
                    href={linkTo(theme.aspect)}
                    className="link"
                    size="sm"
                    display="block"
                    truncate
                  >
                    {theme.aspect}
                  </Text>
                )}
              </Table.Td>
              <Table.Td ta="right">
                {number(theme.reviews)}
                <Text size="xs" c="dimmed">
                  {percent(theme.reviews / (reviews || 1))}
                </Text>
              </Table.Td>
              <Table.Td ta="right">
                <Text size="sm" fw={500} c={theme.cost ? KINDS.problem.text : 'dimmed'}>
                  {cost(theme, decimals)}
                </Text>
                <Text size="xs" c="dimmed" visibleFrom="sm">
                  {costRange(theme, decimals)}
                </Text>
              </Table.Td>
              {widest > 0 && (
                <Table.Td visibleFrom="md">
                  <Box display="flex">
                    <RangeBar
                      value={theme.cost ?? 0}
                      range={theme.costInterval ?? [0, 0]}
                      widest={widest}
                      color={KINDS[theme.kind].fill}
                      label={`90% range: ${costRange(theme, decimals)}`}
                    />
                  </Box>
                </Table.Td>
              )}
              {dated && (
                <Table.Td pl="md" visibleFrom="sm">
                  <Sparkline values={dampedShares(theme, periods)} color={KINDS[theme.kind].fill} />
                </Table.Td>
              )}
              {!report && (
                <Table.Td pr={0}>
                  <ThemeMenu productId={productId} theme={theme} />
                </Table.Td>
              )}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      {more}
    </>
  );
}
