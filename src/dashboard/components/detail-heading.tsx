import { ActionIcon, Group, Title } from '@mantine/core';
import { ArrowLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { addressOf, useAddress } from '../address.ts';

/** The heading of a view beneath the overview, with the way back to it. */
export function DetailHeading({
  title,
  action,
  children,
}: {
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}) {
  const { params, filter } = useAddress();
  return (
    <Group justify="space-between" align="flex-start" wrap="nowrap">
      <Group gap="sm">
        <Group gap="sm" wrap="nowrap">
          <ActionIcon
            component="a"
            href={addressOf('overview', { product: params.product, ...filter })}
            variant="default"
            aria-label="Back to the overview"
          >
            <ArrowLeft size={16} />
          </ActionIcon>
          <Title order={2} size="h3" dir="auto">
            {title}
          </Title>
        </Group>
        {children}
      </Group>
      {action}
    </Group>
  );
}
