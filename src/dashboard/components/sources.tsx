import { Alert, Anchor, Badge, Group, Stack, Text } from '@mantine/core';
import { CircleAlert } from 'lucide-react';
import type { SourceStatus } from '../../messages/source-status.ts';
import { addressOf } from '../address.ts';
import { useRead } from '../data/use-read.ts';
import { counted } from '../format.ts';
import { Panel } from './panel.tsx';

const POLL_MS = 5000;
const MOMENT = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'short' });

const useSources = () => useRead('sources', { limit: 1000 }, POLL_MS).data?.items ?? [];

/** The list of sources stands under a page of products, where a failure would go unseen. */
export function FailingSources() {
  const failing = useSources().filter(({ error }) => error);
  if (failing.length === 0) return null;
  const who = failing.length === 1 ? `The source “${failing[0].name}” is` : `${failing.length} sources are`;
  return (
    <Alert color="red" icon={<CircleAlert size={18} />}>
      {who} failing, so reviews may be missing. The cause is under Sources, below.
    </Alert>
  );
}

/** The sources that the server polls, those that fail first. Without any it draws nothing. */
export function Sources() {
  const sources = useSources();
  if (sources.length === 0) return null;
  return (
    <Panel title="Sources" about="Reviews arrive from these by themselves.">
      <Stack component="ul" gap="md" m={0} p={0}>
        {sources
          .toSorted((a, b) => Number(!a.error) - Number(!b.error))
          .map((source) => (
            <Source key={`${source.name} ${source.productId}`} {...source} />
          ))}
      </Stack>
    </Panel>
  );
}

function Source({ name, productId, reviews, skipped, lastSuccess, error }: SourceStatus) {
  const [label, color] = error
    ? ['Failing', 'red']
    : lastSuccess
      ? ['Working', 'teal']
      : ['First run', 'gray'];
  const facts = [
    counted(reviews, 'review'),
    skipped > 0 && `${skipped} skipped as unusable`,
    lastSuccess ? `last success ${MOMENT.format(new Date(lastSuccess))}` : 'no success yet',
  ];
  return (
    <Stack component="li" gap={2} style={{ overflowWrap: 'anywhere' }}>
      <Group gap="xs" style={{ rowGap: 2 }}>
        <Badge color={color} variant="light">
          {label}
        </Badge>
        <Text size="sm" fw={600}>
          {name}
        </Text>
        {productId && reviews > 0 && (
          <Anchor size="sm" href={addressOf('overview', { product: productId })}>
            {productId}
          </Anchor>
        )}
        <Text size="sm" c="dimmed">
          {facts.filter(Boolean).join(' · ')}
        </Text>
      </Group>
      {error && <Text size="sm">Cause: {error}</Text>}
    </Stack>
  );
}
