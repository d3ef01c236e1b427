import { Accordion, Anchor, Box, Grid, Text } from '@mantine/core';
import type { Slice } from '../../messages/comparison.ts';
import type { Explanation, Part } from '../../messages/explanation.ts';
import type { Ranking } from '../../messages/ranking.ts';
import { type Step, waterfallOf } from '../../messages/waterfall.ts';
import { addressOf } from '../address.ts';
import { capitalized, percent, rating, stars, toneOf } from '../format.ts';
import { Quotes } from './quote.tsx';
import type { Side } from './sides.tsx';

interface WaterfallProps {
  explanation: Explanation;
  sides: Record<Side, { slice: Slice; ranking: Ranking }>;
}

const DECIMALS = 2;
/** What an accordion keeps for its arrow, so that the rows without one line up. */
const ARROW_WIDTH = 15;

const sharesOf = ({ a, b }: NonNullable<Part['share']>) => `${percent(a)} → ${percent(b)} of reviews`;

/** A change in the mean rating, cause by cause. Each opens to its quotations. */
export function Waterfall({ explanation, sides }: WaterfallProps) {
  const { change, release } = explanation;
  const { steps, total } = waterfallOf(explanation);
  const causes = steps.filter(({ part }) => part.kind !== 'unexplained');
  if (causes.length === 0) {
    return (
      <Text size="sm">The change is {stars(change, DECIMALS)}, and no cause stands out from chance.</Text>
    );
  }
  const rest = steps[causes.length];
  return (
    <>
      {release && (
        <Text size="sm" mb="xs">
          <b>Version {release.version}</b> is new: {sharesOf(release.share)}, rated{' '}
          {rating(release.meanRating)}.
        </Text>
      )}
      <Accordion multiple defaultValue={['0']} transitionDuration={0}>
        {causes.map((step, place) => (
          <Accordion.Item key={`${step.part.id} ${step.label}`} value={String(place)}>
            <Accordion.Control px={0} styles={{ label: { padding: 0 } }}>
              <Row {...step} value={step.part.stars} note={step.part.share && sharesOf(step.part.share)} />
            </Accordion.Control>
            <Accordion.Panel>
              <Evidence part={step.part} sides={sides} />
            </Accordion.Panel>
          </Accordion.Item>
        ))}
      </Accordion>
      <Box pr={ARROW_WIDTH}>
        <Row {...rest} value={rest.part.stars} fill="var(--neutral)" />
        <Row {...total} label="In all" value={change} fill="var(--accent)" />
      </Box>
    </>
  );
}

interface RowProps extends Pick<Step, 'label' | 'from' | 'to'> {
  value: number;
  note?: string;
  fill?: string;
}

function Row({ label, from, to, value, note, fill = toneOf(value).fill }: RowProps) {
  return (
    <Grid align="center" gap={4} py={6} pr="xs">
      <Grid.Col span={{ base: 12, sm: 5 }}>
        <Text size="sm" fw={600} dir="auto" style={{ overflowWrap: 'anywhere' }}>
          {capitalized(label)}
        </Text>
        {note && (
          <Text size="xs" c="dimmed">
            {note}
          </Text>
        )}
      </Grid.Col>
      <Grid.Col span="auto">
        <Box
          h={16}
          bdrs={3}
          bg={fill}
          ml={`${100 * Math.min(from, to)}%`}
          w={`max(2px, ${100 * Math.abs(to - from)}%)`}
        />
      </Grid.Col>
      <Grid.Col span="content">
        <Text size="sm" fw={600} w={68} ta="right" c={toneOf(value, DECIMALS).text}>
          {stars(value, DECIMALS)}
        </Text>
      </Grid.Col>
    </Grid>
  );
}

function Evidence({ part, sides }: { part: Part } & Pick<WaterfallProps, 'sides'>) {
  const { kind, id, polarity, share, quotes } = part;
  const { slice, ranking } = sides[share && share.a > share.b ? 'a' : 'b'];
  const { productId: product, category: _category, ...filter } = slice;
  // Of two products, each has its own themes, whose pages would count otherwise.
  const hasPage = kind === 'theme' ? sides.a.slice.productId === sides.b.slice.productId : kind === 'aspect';
  const wanted = kind === 'theme' ? { theme: id } : { aspect: id, polarity };
  return (
    <>
      {quotes.length === 0 && (
        <Text size="sm" c="dimmed">
          These reviews have nothing to quote.
        </Text>
      )}
      <Quotes quotations={quotes} ranking={ranking} />
      {product && hasPage && (
        <Anchor size="sm" href={addressOf(kind, { product, ...wanted, ...filter })}>
          Read these reviews
        </Anchor>
      )}
    </>
  );
}
