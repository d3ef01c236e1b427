import { Anchor, Badge, Group, Paper, Stack, Text, ThemeIcon, Title } from '@mantine/core';
import { Activity, ArrowUpDown, Siren, TrendingDown, TrendingUp } from 'lucide-react';
import type { Alert } from '../../messages/alert.ts';
import {
  countsAspect,
  factsOf,
  handlingOf,
  headlineOf,
  needsAttention,
  statusOf,
} from '../../messages/describe-alert.ts';
import type { Ranking } from '../../messages/ranking.ts';
import { isSilence } from '../../messages/silence.ts';
import { addressOf, useAddress } from '../address.ts';
import { report } from '../data/report.ts';
import { capitalized, day, dayOf, describeSlice } from '../format.ts';
import { AlertActions } from './alert-actions.tsx';
import { Quotes } from './quote.tsx';

const ICONS = {
  'complaints-rising': TrendingUp,
  'new-complaint': Siren,
  'ranking-change': ArrowUpDown,
  'rating-drop': TrendingDown,
  'volume-change': Activity,
};

/** A saved report holds only the quotations of aspects. */
function evidenceAddress(alert: Alert): string | undefined {
  const { productId: product, id, status, aspect, kind, from, to } = alert;
  if (status === 'retracted' || isSilence(alert)) return undefined;
  if (!countsAspect(alert)) return report ? undefined : addressOf('reviews', { product, alert: id });
  const polarity = kind === 'ranking-change' ? undefined : 'negative';
  return addressOf('aspect', { product, aspect, polarity, start: dayOf(from), end: dayOf(to) });
}

interface AlertCardProps {
  alert: Alert;
  /** For a list of several products' alerts. */
  productName?: string;
  /** With a ranking to highlight terms by, the alert's quotations are shown too. */
  ranking?: Ranking;
}

export function AlertCard({ alert, productName, ranking }: AlertCardProps) {
  const { params, filter } = useAddress();
  const Icon = ICONS[alert.kind];
  const color = needsAttention(alert) ? 'red' : 'gray';
  const handling = handlingOf(alert, day);
  const evidence = params.alert === alert.id ? undefined : evidenceAddress(alert);
  return (
    <Paper component="article" py="sm" px={{ base: 'sm', sm: 'lg' }}>
      <Group gap="sm" align="flex-start" wrap="nowrap">
        <ThemeIcon variant="light" color={color} size={38} visibleFrom="xs">
          <Icon size={18} />
        </ThemeIcon>
        <Stack gap="xs" flex={1} miw={0}>
          <div>
            <Group gap="xs">
              <Title order={2} size="h6" dir="auto">
                {productName && `${productName} · `}
                {headlineOf(alert)}
              </Title>
              <Badge color={color} size="sm">
                {capitalized(statusOf(alert))}
              </Badge>
              {handling && (
                <Badge color="gray" size="sm">
                  {handling}
                </Badge>
              )}
            </Group>
            <Text size="sm" c="dimmed" mt={2}>
              {factsOf(alert, day).join(' ')}
              {describeSlice(filter) && ' These figures are of all reviews, without the filter.'}
            </Text>
          </div>
          {ranking && alert.quotes.length > 0 && <Quotes quotations={alert.quotes} ranking={ranking} />}
          <Group gap="xs">
            {evidence && (
              <Anchor href={evidence} size="sm" fw={500} mr="xs">
                See the reviews
              </Anchor>
            )}
            {!report && (alert.status !== 'retracted' || alert.muted) && <AlertActions alert={alert} />}
          </Group>
        </Stack>
      </Group>
    </Paper>
  );
}
