import { Box, Group, Paper, Text } from '@mantine/core';
import { TONES } from '../format.ts';

export const AXIS = {
  axisLine: false,
  tickLine: false,
  tick: { fill: 'var(--mantine-color-dimmed)' },
} as const;

export function ChartTip({ title, facts }: { title: string; facts: [label: string, value: string][] }) {
  return (
    <Paper shadow="md" radius="md" px="sm" py="xs" role="status">
      <Text size="xs" fw={600} mb={2}>
        {title}
      </Text>
      {facts.map(([label, value]) => (
        <Group key={label} justify="space-between" gap="lg" wrap="nowrap">
          <Text size="xs" c="dimmed">
            {label}
          </Text>
          <Text size="xs" className="figure">
            {value}
          </Text>
        </Group>
      ))}
    </Paper>
  );
}

export const ALERT_FILL = 'var(--alert-band)';

export function Legend({ polarities, alerts }: { polarities: boolean; alerts: boolean }) {
  const keys = [
    ...(polarities ? Object.values(TONES) : []),
    ...(alerts ? [{ label: 'Alert', fill: ALERT_FILL }] : []),
  ];
  return (
    <Group justify="center" gap="md" h={18}>
      {keys.map(({ label, fill }) => (
        <Group key={label} gap={6} fz="xs" c="dimmed">
          <Box
            w={10}
            h={10}
            bdrs={3}
            bg={fill}
            bd={fill === ALERT_FILL ? '1px solid var(--complaint)' : undefined}
          />
          {label}
        </Group>
      ))}
    </Group>
  );
}
