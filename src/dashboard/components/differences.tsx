import { Alert, Paper, SimpleGrid, Stack } from '@mantine/core';
import { Blend, MessageSquareDashed, SearchX } from 'lucide-react';
import type { Comparison, Slice } from '../../messages/comparison.ts';
import { describeUnread } from '../../messages/languages.ts';
import { addressOf } from '../address.ts';
import { useProductName } from '../data/use-read.ts';
import { counted, describeSlice, number, rating, stars, toneOf } from '../format.ts';
import { DifferenceTable } from './difference-table.tsx';
import { Notice } from './notice.tsx';
import { Panel } from './panel.tsx';
import { hasStars } from './ranking-table.tsx';
import { SIDES, type Side } from './sides.tsx';
import { Stat } from './stat.tsx';
import { useChoice } from './use-choice.tsx';
import { Waterfall } from './waterfall.tsx';

const SHOWN = { themes: 15, aspects: 20 };

const LABELS = {
  complaintShare: 'Complaints',
  praiseShare: 'Praise',
  importance: 'Importance',
  impact: 'Impact',
};

/** `better` is the direction in which a change is good news. */
const MEASURES = {
  complaintShare: { about: 'The share of reviews that complain', better: -1, polarity: 'negative' },
  praiseShare: { about: 'The share of reviews that praise', better: 1, polarity: 'positive' },
  importance: { about: 'The share of what moves the rating', better: 0, polarity: undefined },
  impact: { about: 'The stars added to the mean rating', better: 1, polarity: undefined },
};

const narrowingOf = ({ productId: _productId, category: _category, ...filter }: Slice) => filter;

export function Differences({ comparison }: { comparison: Comparison }) {
  const { meanRating, overlap, explanation } = comparison;
  const empty = SIDES.filter((side) => comparison[side].ranking.reviews === 0);
  if (empty.length > 0) {
    return (
      <Paper>
        <Notice
          icon={SearchX}
          title={`No reviews on ${empty.length > 1 ? 'either side' : `side ${empty[0].toUpperCase()}`}`}
          about="Widen its dates, or choose another product or label."
        />
      </Paper>
    );
  }
  return (
    <Stack>
      {overlap > 0 && (
        <Alert color="yellow" role="note" icon={<Blend size={18} />} title="The sides overlap">
          Both count the same {counted(overlap, 'review')}, which makes them look more alike than they are.
        </Alert>
      )}
      <SimpleGrid cols={{ base: 1, xs: 3 }}>
        {SIDES.map((side) => (
          <SideStat key={side} side={side} comparison={comparison} />
        ))}
        <Stat
          label="From A to B"
          value={meanRating ? stars(meanRating.b - meanRating.a) : '–'}
          color={meanRating?.beyondNoise ? toneOf(meanRating.b - meanRating.a).text : undefined}
        >
          {meanRating
            ? meanRating.beyondNoise
              ? 'Beyond noise'
              : 'Within noise'
            : 'Both sides need ratings'}
        </Stat>
      </SimpleGrid>
      {explanation && (
        <Panel title="Why the ratings differ" about="From A to B. A cause is an association, not a proof.">
          <Waterfall explanation={explanation} sides={comparison} />
        </Panel>
      )}
      <ByTheme comparison={comparison} />
      <ByAspect comparison={comparison} />
    </Stack>
  );
}

function SideStat({ side, comparison }: { side: Side; comparison: Comparison }) {
  const { slice, ranking } = comparison[side];
  const name = useProductName(slice.productId) ?? `Category: ${slice.category}`;
  const { min, max } = comparison.ratingScale;
  const isRescaled =
    comparison.meanRating && (ranking.ratingScale.min !== min || ranking.ratingScale.max !== max);
  const facts = [
    counted(ranking.reviews, 'review'),
    ranking.foreignReviews > 0 && describeUnread(number(ranking.foreignReviews)),
    describeSlice(slice),
    isRescaled && `on A’s scale of ${min} to ${max}`,
  ];
  return (
    <Stat
      label={`${side.toUpperCase()} · ${name}`}
      value={rating(comparison.meanRating?.[side] ?? ranking.meanRating)}
    >
      {facts.filter(Boolean).join(' · ')}
    </Stat>
  );
}

const orderOf = (count: number, shown: number) =>
  `Clearest differences first${count > shown ? `, ${shown} of ${number(count)}` : ''}.`;

function ByTheme({ comparison }: { comparison: Comparison }) {
  const { a, b, themes } = comparison;
  if (themes.length === 0) return null;
  // Of two products, each has its own themes, whose pages would count otherwise.
  const product = a.slice.productId === b.slice.productId ? a.slice.productId : undefined;
  return (
    <Panel
      title="Theme by theme"
      about={`The share of reviews with each problem or request. ${orderOf(themes.length, SHOWN.themes)}`}
    >
      <DifferenceTable
        heading="Theme"
        rows={themes.map(({ id, name, kind, share }) => ({
          id,
          name: kind === 'request' ? `Request: ${name}` : name,
          ...share,
        }))}
        most={SHOWN.themes}
        unit="share"
        better={-1}
        linkTo={(side, theme) =>
          product && addressOf('theme', { product, theme, ...narrowingOf(comparison[side].slice) })
        }
      />
    </Panel>
  );
}

function ByAspect({ comparison }: { comparison: Comparison }) {
  const [measure, control] = useChoice('measure', LABELS, 'complaintShare');
  const { about, better, polarity } = MEASURES[measure];
  const { aspects } = comparison;
  const linkTo = (side: Side, aspect: string) => {
    const { slice } = comparison[side];
    return (
      slice.productId &&
      addressOf('aspect', { product: slice.productId, aspect, polarity, ...narrowingOf(slice) })
    );
  };
  return (
    <Panel
      title="Aspect by aspect"
      about={`${about}. ${orderOf(aspects.length, SHOWN.aspects)}`}
      actions={control}
    >
      {aspects.length === 0 ? (
        <Notice
          icon={MessageSquareDashed}
          title="No aspects to compare"
          about="One side has too few reviews."
        />
      ) : (
        <DifferenceTable
          heading="Aspect"
          rows={aspects.map((aspect) => ({ id: aspect.id, name: aspect.id, ...aspect[measure] }))}
          unknown={SIDES.filter((side) => measure === 'impact' && !hasStars(comparison[side].ranking))}
          most={SHOWN.aspects}
          unit={measure === 'impact' ? 'stars' : 'share'}
          better={better}
          linkTo={linkTo}
        />
      )}
    </Panel>
  );
}
