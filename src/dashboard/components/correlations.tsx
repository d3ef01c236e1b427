import { Box, Table, Text } from '@mantine/core';
import type { Ranking } from '../../messages/ranking.ts';
import { signed } from '../format.ts';
import { Panel } from './panel.tsx';
import type { AspectLink } from './ranking-table.tsx';

const SHOWN = 10;

export function Correlations({
  correlations,
  linkTo,
}: {
  correlations: Ranking['correlations'];
  linkTo: AspectLink;
}) {
  const strongest = correlations.toSorted((a, b) => Math.abs(b.value) - Math.abs(a.value)).slice(0, SHOWN);
  const link = (aspect: string) => (
    <a className="link" href={linkTo(aspect)}>
      {aspect}
    </a>
  );
  return (
    <Panel
      title="Correlations"
      about="Above zero, people who care about one aspect also care about the other"
    >
      {strongest.length === 0 && (
        <Text size="sm" c="dimmed">
          No pair stands out from noise. It takes many rated reviews that speak of both.
        </Text>
      )}
      <Table layout="fixed" horizontalSpacing={6} verticalSpacing={9}>
        <Table.Tbody>
          {strongest.map(({ aspects: [first, second], value }) => (
            <Table.Tr key={`${first}\n${second}`}>
              <Table.Td>
                <Text size="sm" truncate>
                  {link(first)}{' '}
                  <Text span inherit c="dimmed">
                    and
                  </Text>{' '}
                  {link(second)}
                </Text>
              </Table.Td>
              <Table.Td w="30%">
                <div className="track centred">
                  <Box
                    ml={`${50 + Math.min(value, 0) * 50}%`}
                    w={`${Math.abs(value) * 50}%`}
                    bg={value > 0 ? 'var(--accent)' : 'var(--mantine-color-dimmed)'}
                  />
                </div>
              </Table.Td>
              <Table.Td w={56} ta="right">
                {signed(value, 2)}
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Panel>
  );
}
