import { Badge, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { FoundReview } from '../../messages/found-review.ts';
import { withoutTags } from '../../messages/tags.ts';
import { describeCondition } from '../../messages/where.ts';
import { addressOf, useAddress } from '../address.ts';
import { factsOf, KINDS, TONES } from '../format.ts';

const PARTS = [
  ['title', ''],
  ['text', ''],
  ['pros', 'Pros'],
  ['cons', 'Cons'],
] as const;

const BADGES = { positive: 'teal', negative: 'red', neutral: 'gray' };

/** All of a review's words, with links to the themes and aspects that count it. */
export function WholeReview({ review, action }: { review: FoundReview; action?: ReactNode }) {
  const { filter } = useAddress();
  const { productId: product, id, version, language, attributes = {}, themes, aspects } = review;
  const facts = [
    ...factsOf(review),
    version && `version ${version}`,
    ...Object.entries(attributes).map(([name, value]) => describeCondition(name, [value])),
    `review ${id}`,
  ];
  const tag = (label: string, color: string, href: string) => (
    <Badge key={href} component="a" href={href} color={color} fw={500} className="tag">
      <bdi>{label}</bdi>
    </Badge>
  );
  return (
    <article className="review">
      {PARTS.map(
        ([field, label]) =>
          review[field] && (
            <div key={field}>
              {label && (
                <Text size="xs" c="dimmed" fw={500}>
                  {label}
                </Text>
              )}
              <Text size="sm" dir="auto" lang={language} fw={field === 'title' ? 600 : 400} className="words">
                {withoutTags(review[field])}
              </Text>
            </div>
          ),
      )}
      <Group justify="space-between" gap="xs" wrap="nowrap" mt={4}>
        <Text size="xs" c="dimmed">
          {facts.filter(Boolean).join(' · ')}
        </Text>
        {action}
      </Group>
      <Group gap={6} mt={6}>
        {themes.map(({ id: theme, name, kind }) =>
          tag(
            `${KINDS[kind].label}: ${name}`,
            KINDS[kind].badge,
            addressOf('theme', { product, theme, ...filter }),
          ),
        )}
        {aspects.map(({ id: aspect, polarity }) =>
          tag(
            `${aspect} · ${TONES[polarity].label.toLowerCase()}`,
            BADGES[polarity],
            addressOf('aspect', { product, aspect, polarity, ...filter }),
          ),
        )}
      </Group>
    </article>
  );
}
