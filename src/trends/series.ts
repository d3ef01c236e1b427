import { compareNames } from '../messages/names.ts';
import type { Figures } from '../messages/publication.ts';
import { PERIODS, type Period, type Trend } from '../messages/trend.ts';
import { rounded } from '../ranking/rounded.ts';
import { type DaySpan, midnightOf, spanOf } from './calendar.ts';
import { RATING_STEPS, reviewsOf } from './tally.ts';
import type { Timeline } from './timeline.ts';
import { weightOf } from './weights.ts';

const MAX_ASPECTS = 100;

/** Every period that has a review, oldest first. The `wanted` aspects are given however seldom they are mentioned. */
export function trendsOf(
  timeline: Timeline,
  period: Period,
  wanted: readonly string[] = [],
): Figures<Trend>[] {
  return trendsOver(timeline, period, timeline.volume.days, new Set(wanted));
}

/** The day, week and month of each of `days`, emptied ones included. */
export function trendsTouching(timeline: Timeline, days: Iterable<number>): Figures<Trend>[] {
  const ascending = [...days].sort((a, b) => a - b);
  return PERIODS.flatMap((period) => trendsOver(timeline, period, ascending));
}

function trendsOver(
  timeline: Timeline,
  period: Period,
  ascendingDays: readonly number[],
  wanted?: ReadonlySet<string>,
): Figures<Trend>[] {
  const trends: Figures<Trend>[] = [];
  let covered = -Infinity;
  for (const day of ascendingDays) {
    if (day <= covered) continue;
    const span = spanOf(period, day);
    trends.push(trendOf(timeline, period, span, wanted));
    covered = span.last;
  }
  return trends;
}

/** It rests on the period's own reviews alone, so a new review changes three trends and no more. */
function trendOf(
  timeline: Timeline,
  period: Period,
  span: DaySpan,
  wanted?: ReadonlySet<string>,
): Figures<Trend> {
  const tally = timeline.tallyOf(period, span);
  const { reviews, rated, scale } = tally;
  const stars = scale.max - scale.min;
  const aspects = [...tally.aspects]
    .sort(([idA, a], [idB, b]) => reviewsOf(b) - reviewsOf(a) || compareNames(idA, idB))
    .filter(([id], place) => place < MAX_ASPECTS || wanted?.has(id))
    .map(([id, aspect]) => ({
      id,
      positive: aspect.positive,
      negative: aspect.negative,
      neutral: aspect.neutral,
      complaintShare: rounded(aspect.negative / reviews),
      // impact = μ_k × mean of o_k × (max − min), as in a ranking
      impact: rated === 0 ? 0 : rounded(weightOf(tally, aspect) * (aspect.opinion / rated) * stars),
    }));
  const meanRating = rated === 0 ? null : rounded(scale.min + (tally.rating / rated / RATING_STEPS) * stars);
  return { period, start: midnightOf(span.first), reviews, meanRating, ratingScale: scale, aspects };
}
