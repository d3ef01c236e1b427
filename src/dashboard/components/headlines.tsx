import { SimpleGrid } from '@mantine/core';
import type { Facets } from '../../messages/api.ts';
import { describeUnread } from '../../messages/languages.ts';
import type { RankedAspect, Ranking } from '../../messages/ranking.ts';
import { fittingPeriod, startOf } from '../charts/periods.ts';
import { Sparkline } from '../charts/sparkline.tsx';
import { useCharted } from '../charts/use-charted.ts';
import { useRead } from '../data/use-read.ts';
import { capitalized, counted, number, rating, stars, TONES } from '../format.ts';
import { fixesOf } from './fix-list.tsx';
import type { AspectLink } from './ranking-table.tsx';
import { Stat } from './stat.tsx';

const RECENT_PERIODS = 16;

/** A product's latest periods. */
function useRecent({ productId, reviews }: Ranking) {
  const { forFacets, forTrends } = useCharted(productId);
  const facets: Partial<Facets> = useRead('facets', forFacets).data ?? {};
  const { to } = facets;
  const period = fittingPeriod(facets, reviews);
  const request = to
    ? {
        ...forTrends,
        period,
        from: startOf(period, to, 1 - RECENT_PERIODS),
        to: startOf(period, to),
        limit: RECENT_PERIODS,
      }
    : undefined;
  return useRead('trends', request).data?.items ?? [];
}

export function Headlines({ ranking, linkTo }: { ranking: Ranking; linkTo: AspectLink }) {
  const { meanRating, ratingScale, ratedReviews, foreignReviews, aspects, window } = ranking;
  const recent = useRecent(ranking);
  const [fix] = fixesOf(ranking);
  const [strength] = aspects.filter(({ impact }) => impact >= 0.001).sort((a, b) => b.impact - a.impact);

  const leading = (
    label: string,
    aspect: RankedAspect | undefined,
    polarity: 'positive' | 'negative',
    detail: string,
  ) => {
    if (!aspect)
      return (
        <Stat label={label} value="–">
          None stands out
        </Stat>
      );
    const shares = recent.map(
      (trend) => (trend.aspects.find(({ id }) => id === aspect.id)?.[polarity] ?? 0) / trend.reviews,
    );
    return (
      <Stat
        label={label}
        value={capitalized(aspect.id)}
        href={linkTo(aspect.id, { polarity })}
        chart={<Sparkline values={shares} color={TONES[polarity].fill} />}
      >
        {detail}
        {aspect.evidence === 'thin' && ' · thin'}
      </Stat>
    );
  };
  const line = (figure: 'meanRating' | 'reviews') => (
    <Sparkline
      values={recent.map((trend) => trend[figure])}
      floor={figure === 'meanRating' ? 'dataMin' : 0}
      color="var(--accent)"
    />
  );
  return (
    <SimpleGrid cols={{ base: 2, md: 4 }}>
      <Stat label="Mean rating" value={rating(meanRating)} chart={line('meanRating')}>
        {meanRating === null
          ? 'No review has a rating'
          : `Out of ${ratingScale.max}, from ${counted(ratedReviews, 'rating')}`}
      </Stat>
      <Stat label="Reviews" value={number((window ?? ranking).reviews)} chart={line('reviews')}>
        {window && `In the window, of ${number(ranking.reviews)} · `}
        {counted(aspects.length, 'aspect')} ranked
        {foreignReviews > 0 && ` · ${describeUnread(number(foreignReviews))}`}
      </Stat>
      {leading(
        'Weakest aspect',
        fix,
        'negative',
        fix &&
          (fix.gain >= 0.001
            ? `${stars(fix.gain)} at stake in ${counted(fix.negative, 'complaint')}`
            : counted(fix.negative, 'complaint')),
      )}
      {leading(
        'Strongest aspect',
        strength,
        'positive',
        strength && `${stars(strength.impact)} on the mean rating`,
      )}
    </SimpleGrid>
  );
}
