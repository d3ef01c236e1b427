import { compareNames } from '../messages/names.ts';
import type { Figures } from '../messages/publication.ts';
import type { Method, RankedAspect, Ranking } from '../messages/ranking.ts';
import { BaselineSlot } from './baseline-slot.ts';
import { effectsOf, type Fit, fitOf } from './effects.ts';
import { type Estimate, type Score, sharesOf, Z_90 } from './estimate.ts';
import { leadingAspects, termsOf } from './leading.ts';
import type { OpinionTable, Source, Tally } from './opinion-table.ts';
import { ratingsOf, scaleOf, sourcesOf } from './ratings.ts';
import { rounded } from './rounded.ts';
import { finish, type Steps } from './steps.ts';

export interface RankOptions {
  method: Method;
  /** What an earlier ranking of the product returned. It saves time and changes no figure. */
  warmStart?: string;
  /** The fit of nearly the same reviews, to use in place of a new one. */
  fit?: Fit;
}

export interface Ranked {
  figures: Figures<Ranking>;
  warmStart?: string;
  /** The unrounded figures with their doubt, by aspect, for ratings from 0 to 1. */
  estimates: Map<string, { importance: Estimate; impact: Estimate }>;
}

export type BaselineScores = (
  method: Exclude<Method, 'em'>,
  table: OpinionTable,
  sources: readonly Source[],
  aspects: readonly Tally[],
) => Score[];
export const rankingBaseline = new BaselineSlot<BaselineScores>();

/** The costly part of `rank`, for its option `fit`. */
export function fitting(table: OpinionTable): Steps<Fit | undefined> {
  return fitOf(table, sourcesOf(table), leadingAspects(table));
}

/** Ranks a product's aspects. The method decides importance; the stars always come from the `em` model. */
export function rank(table: OpinionTable, options: RankOptions): Ranked {
  const sources = sourcesOf(table);
  const ratings = ratingsOf(sources);
  const ratingScale = scaleOf(sources);
  const range = ratingScale.max - ratingScale.min;
  const leading = leadingAspects(table);
  const fit = 'fit' in options ? options.fit : finish(fitOf(table, sources, leading, options.warmStart));
  const effects = effectsOf(fit, leading, table.reviews);
  const shares = sharesOf(
    options.method === 'em'
      ? effects.map(({ score }) => score)
      : rankingBaseline.method(options.method, table, sources, leading),
  );

  const estimates: Ranked['estimates'] = new Map();
  const aspects = leading.map((tally, place): RankedAspect => {
    const { id, reviews, positive, negative, neutral } = tally;
    const { impact, gain, enough } = effects[place];
    const { value, variance } = shares[place];
    // A lone aspect has the whole by definition, which is no sign that it is known to matter.
    const reach = value === 1 && !enough ? 1 : Z_90 * Math.sqrt(variance);
    estimates.set(id, { importance: shares[place], impact });
    return {
      id,
      terms: termsOf(tally),
      importance: rounded(value),
      interval: [rounded(Math.max(value - reach, 0)), rounded(Math.min(value + reach, 1))],
      impact: rounded(range * Math.min(Math.max(impact.value, -1), 1)),
      gain: rounded(range * Math.min(gain, 1 - ratings.mean)),
      reviews,
      positive,
      negative,
      neutral,
      evidence: enough ? 'enough' : 'thin',
    };
  });
  aspects.sort((a, b) => b.importance - a.importance || b.reviews - a.reviews || compareNames(a.id, b.id));
  const figures = {
    method: options.method,
    reviews: table.reviews,
    ratedReviews: ratings.reviews,
    foreignReviews: table.foreignReviews,
    meanRating: ratings.reviews > 0 ? rounded(ratingScale.min + ratings.mean * range) : null,
    ratingScale,
    aspects,
    correlations: fit?.correlations ?? [],
  };
  return { figures, warmStart: fit?.warmStart, estimates };
}
