import { Anchor, Badge, Group, Paper, Stack, Text, ThemeIcon, Title } from '@mantine/core';
import { ArrowUpDown, Siren, TrendingUp } from 'lucide-react';
import type { Alert } from '../../messages/alert.ts';
import { headlineOf } from '../../messages/describe-alert.ts';
import type { Ranking } from '../../messages/ranking.ts';
import { addressOf } from '../address.ts';
import { capitalized, counted, dayOf, days, number } from '../format.ts';
import { Quotes } from './quote.tsx';

const ICONS = { 'complaints-rising': TrendingUp, 'new-complaint': Siren, 'ranking-change': ArrowUpDown };

const STATUS_COLORS = { open: 'red', resolved: 'gray', retracted: 'gray' };

function evidenceAddress({ productId, aspect, kind, from, to }: Alert): string {
  const polarity = kind === 'ranking-change' ? undefined : 'negative';
  return addressOf('aspect', { product: productId, aspect, polarity, start: dayOf(from), end: dayOf(to) });
}

interface AlertCardProps {
  alert: Alert;
  /** For a list of several products' alerts. */
  productName?: string;
  /** With a ranking to highlight terms by, the alert's quotations are shown too. */
  ranking?: Ranking;
}

export function AlertCard({ alert, productName, ranking }: AlertCardProps) {
  const Icon = ICONS[alert.kind];
  const color = STATUS_COLORS[alert.status];
  const verb = alert.kind === 'ranking-change' ? 'gave an opinion' : 'complained';
  return (
    <Paper component="article" py="sm" px={{ base: 'sm', sm: 'lg' }}>
      <Group gap="sm" align="flex-start" wrap="nowrap">
        <ThemeIcon variant="light" color={color} size={38}>
          <Icon size={18} />
        </ThemeIcon>
        <Stack gap="sm" flex={1} miw={0}>
          <Group justify="space-between" gap={4}>
            <div>
              <Group gap="xs">
                <Title order={2} size="h6">
                  {productName && `${productName} · `}
                  {headlineOf(alert)}
                </Title>
                <Badge color={color} size="sm">
                  {capitalized(alert.status)}
                </Badge>
              </Group>
              <Text size="xs" c="dimmed">
                {number(alert.observed)} of {counted(alert.reviews, 'review')} {verb}, against{' '}
                {number(alert.expected)} expected · {days(alert.from, alert.to)}
                {alert.relatedAspects && ` · also about ${alert.relatedAspects.join(', ')}`}
              </Text>
            </div>
            <Anchor href={evidenceAddress(alert)} size="sm" fw={500}>
              See the reviews
            </Anchor>
          </Group>
          {ranking && <Quotes quotations={alert.quotes} ranking={ranking} />}
        </Stack>
      </Group>
    </Paper>
  );
}
