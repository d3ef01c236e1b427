import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import type { Figures } from '../messages/publication.ts';
import type { Method, RankedAspect, Ranking } from '../messages/ranking.ts';
import { byName, leadingAspects, termsOf } from './leading.ts';
import type { OpinionTable, Tally } from './opinion-table.ts';
import { ratingsOf, scaleOf, sourcesOf } from './ratings.ts';

export interface RankOptions {
  method: Method;
  warmStart?: string;
}

const round = (value: number) => Math.round(value * 1e4) / 1e4 + 0;

/** Posterior mean and deviation of each aspect's weight, under fixed variances. */
function fit(table: OpinionTable, aspects: Tally[]) {
  const sources = sourcesOf(table);
  const size = aspects.length + 1;
  const columns = new Map(aspects.map(({ slot }, column) => [slot, column]));
  const gram = Matrix.eye(size, size, 1 / 0.05 ** 2).set(size - 1, size - 1, 1);
  const target = new Matrix(size, 1).fill(0.07 / 0.05 ** 2).set(size - 1, 0, 0);
  for (const source of sources) {
    const { mean } = ratingsOf([source]);
    for (const { codes, rating, reviews } of source.rows.values()) {
      const entries = [[size - 1, 1]];
      for (const code of codes) {
        const column = columns.get(code >> 1);
        if (column !== undefined) entries.push([column, code & 1 ? -1 : 1]);
      }
      for (const [j, a] of entries) {
        target.set(j, 0, target.get(j, 0) + 32 * reviews * a * (rating - mean));
        for (const [k, b] of entries) gram.set(j, k, gram.get(j, k) + 32 * reviews * a * b);
      }
    }
  }
  const weights = new CholeskyDecomposition(gram).solve(target).to1DArray();
  return aspects.map((_, k) => ({ weight: Math.max(weights[k], 1e-6), deviation: gram.get(k, k) ** -0.5 }));
}

export function rank(
  table: OpinionTable,
  { method }: RankOptions,
): { figures: Figures<Ranking>; warmStart?: string } {
  const sources = sourcesOf(table);
  const ratings = ratingsOf(sources);
  const ratingScale = scaleOf(sources);
  const range = ratingScale.max - ratingScale.min;
  const leading = leadingAspects(table);
  const fitted = fit(table, leading);
  const total = leading.reduce((sum, { opinions }, k) => sum + opinions * fitted[k].weight, 0) || 1;
  const aspects = leading.map((tally, k): RankedAspect => {
    const { id, reviews, positive, negative, neutral, opinions } = tally;
    const { weight, deviation } = fitted[k];
    const share = (value: number) => round(Math.min(1, Math.max(0, (value * opinions) / total)));
    return {
      id,
      terms: termsOf(tally),
      importance: share(weight),
      interval: [share(weight - 1.645 * deviation), share(weight + 1.645 * deviation)],
      impact: round((weight * (positive - negative) * range) / table.reviews),
      gain: round((weight * negative * range) / table.reviews),
      reviews,
      positive,
      negative,
      neutral,
      evidence: opinions >= 10 && ratings.variance > 0 ? 'enough' : 'thin',
    };
  });
  aspects.sort((a, b) => b.importance - a.importance || b.reviews - a.reviews || byName(a.id, b.id));
  return {
    figures: {
      method,
      reviews: table.reviews,
      ratedReviews: ratings.reviews,
      foreignReviews: table.foreignReviews,
      meanRating: ratings.reviews > 0 ? round(ratingScale.min + ratings.mean * range) : null,
      ratingScale,
      aspects,
      correlations: [],
    },
  };
}
