import { Box, Group, Paper, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';

interface PanelProps {
  title: string;
  about?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Panel({ title, about, actions, children }: PanelProps) {
  return (
    <Paper component="section" aria-label={title} p={{ base: 'sm', sm: 'lg' }} miw={0} flex="1 1 auto">
      <Group justify="space-between" align="flex-start" gap="sm" mb="md">
        <Box flex="1 1 220px">
          <Title order={2} size="h5">
            {title}
          </Title>
          {about && (
            <Text size="xs" c="dimmed" mt={2}>
              {about}
            </Text>
          )}
        </Box>
        {actions && <Group gap="xs">{actions}</Group>}
      </Group>
      {children}
    </Paper>
  );
}
