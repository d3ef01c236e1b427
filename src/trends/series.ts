import { compareNames } from '../messages/names.ts';
import type { Figures } from '../messages/publication.ts';
import { PERIODS, type Period, type Trend } from '../messages/trend.ts';
import { effectsOf } from '../ranking/effects.ts';
import type { OpinionTable, Tally } from '../ranking/opinion-table.ts';
import { PRIORS } from '../ranking/priors.ts';
import { fitting } from '../ranking/rank.ts';
import { ratingsOf, scaleOf, sourcesOf } from '../ranking/ratings.ts';
import { rounded } from '../ranking/rounded.ts';
import { finish, type Steps } from '../ranking/steps.ts';
import { type DaySpan, midnightOf, spanOf } from './calendar.ts';
import type { Timeline } from './timeline.ts';

const MAX_ASPECTS = 100;
/** Most periods have fewer rated reviews. Fitting each would take most of a backfill's time, and hardly move the prior. */
const FITTED_FROM = 30;

/** The day, week and month of each of `days`, emptied ones included. */
export function* trendsTouching(timeline: Timeline, days: Iterable<number>): Steps<Figures<Trend>[]> {
  const ascending = [...days].sort((a, b) => a - b);
  const trends: Figures<Trend>[] = [];
  for (const period of PERIODS) {
    for (const span of spansOver(period, ascending)) {
      trends.push(trendOf(timeline, period, span));
      yield;
    }
  }
  return trends;
}

/** The periods that hold some days. */
export function spansOver(period: Period, ascendingDays: readonly number[]): DaySpan[] {
  const spans: DaySpan[] = [];
  for (const day of ascendingDays)
    if (day > (spans.at(-1)?.last ?? -Infinity)) spans.push(spanOf(period, day));
  return spans;
}

/**
 * It rests on the period's own reviews alone, so a new review changes three trends and no more. The `wanted` aspects
 * are given however seldom they are mentioned.
 */
export function trendOf(
  timeline: Timeline,
  period: Period,
  span: DaySpan,
  wanted: readonly string[] = [],
): Figures<Trend> {
  const table = timeline.tableOf(period, span);
  const { reviews } = table;
  const sources = sourcesOf(table);
  const ratings = ratingsOf(sources);
  const scale = scaleOf(sources);
  const stars = scale.max - scale.min;
  const listed = [...table.tallies.values()]
    .filter((tally) => tally.reviews > 0)
    .sort((a, b) => b.reviews - a.reviews || compareNames(a.id, b.id))
    .filter(({ id }, place) => place < MAX_ASPECTS || wanted.includes(id));
  const impacts = impactsOf(table, ratings.reviews, listed);
  const aspects = listed.map(({ id, positive, negative, neutral }, place) => ({
    id,
    positive,
    negative,
    neutral,
    complaintShare: rounded(negative / reviews),
    impact: rounded(stars * impacts[place]),
  }));
  const meanRating = ratings.reviews === 0 ? null : rounded(scale.min + ratings.mean * stars);
  return { period, start: midnightOf(span.first), reviews, meanRating, ratingScale: scale, aspects };
}

/** As in a ranking of the period, from 0 to 1. */
function impactsOf(table: OpinionTable, rated: number, aspects: readonly Tally[]): number[] {
  if (rated >= FITTED_FROM)
    return effectsOf(finish(fitting(table)), aspects, table.reviews).map(({ impact }) => impact.value);
  const weight = rated === 0 ? 0 : PRIORS.typical.mean;
  return aspects.map(({ positive, negative }) => (weight * (positive - negative)) / table.reviews);
}
