import { Box, Group, Paper, Text } from '@mantine/core';
import type { ReactNode } from 'react';

interface StatProps {
  label: string;
  value: string;
  color?: string;
  href?: string;
  chart?: ReactNode;
  children?: ReactNode;
}

/** A longer name needs the chart's room. */
const LONGEST_BESIDE_CHART = 9;

export function Stat({ label, value, color, href, chart, children }: StatProps) {
  return (
    <Paper
      renderRoot={(props) => (href ? <a href={href} {...props} /> : <div {...props} />)}
      py="sm"
      px={{ base: 'sm', sm: 'lg' }}
      miw={0}
    >
      <Text size="xs" c="dimmed" fw={500}>
        {label}
      </Text>
      <Group justify="space-between" gap="xs" wrap="nowrap" mih={{ base: 32, sm: 38 }}>
        <Text
          className="figure"
          fz={{ base: 20, sm: 24 }}
          fw={600}
          lts="-0.02em"
          c={color}
          lh={1.2}
          miw={0}
          style={{ overflowWrap: 'break-word' }}
        >
          {value}
        </Text>
        {value.length <= LONGEST_BESIDE_CHART && <Box visibleFrom="xs">{chart}</Box>}
      </Group>
      <Text size="xs" c="dimmed">
        {children}
      </Text>
    </Paper>
  );
}
