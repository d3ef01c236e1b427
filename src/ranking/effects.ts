import type { Ranking } from '../messages/ranking.ts';
import { correlationsOf } from './correlations.ts';
import { canExplainRatings, designOf, discountFloods } from './design.ts';
import { fitModel, usesWarmStart } from './em.ts';
import { countVariance, type Estimate, positivePart, type Score, Z_90 } from './estimate.ts';
import type { OpinionTable, Source, Tally } from './opinion-table.ts';
import { type Parameters, RatingModel } from './rating-model.ts';
import { loadWarmStart, saveWarmStart } from './warm-start.ts';

/** Beyond the first dozen, an aspect with fewer opinions than this takes the weight of the long tail. */
const OWN_WEIGHT_FROM = 5;
const ALWAYS_OWN_WEIGHT = 12;
/** Doubt about a weight that the data says nothing of, as a share of the usual weight. */
const UNKNOWN_WEIGHT = 0.8;
/** Doubt that no number of reviews removes, since opinions are misread: shares of the usual weight and of its own. */
const MISREADING = { ofUsual: 0.13, ofOwn: 0.07 };
const ENOUGH_OPINIONS = 15;
/** With enough evidence, a weight's 90% range reaches no further than this share of it, or of the usual one. */
const ENOUGH_PRECISION = 0.6;

/** What an aspect does to the mean rating, on a scale from 0 to 1. */
export interface Effect {
  score: Score;
  impact: Estimate;
  gain: number;
  enough: boolean;
}

export interface Effects {
  /** In the order of the aspects given. */
  effects: Effect[];
  correlations: Ranking['correlations'];
  warmStart?: string;
}

/** Fits the rating model, and reads each aspect's effect from its posterior. */
export function effectsOf(
  table: OpinionTable,
  sources: readonly Source[],
  aspects: readonly Tally[],
  warmStart?: string,
): Effects {
  const chosen = aspects.filter(
    ({ opinions }, place) => opinions >= (place < ALWAYS_OWN_WEIGHT ? 1 : OWN_WEIGHT_FROM),
  );
  const design = designOf(table, sources, chosen);
  if (chosen.length === 0 || !canExplainRatings(design)) return byFrequency(aspects, table.reviews);

  const model = new RatingModel(discountFloods(design));
  const warms = usesWarmStart(model);
  const { parameters } = fitModel(
    model,
    warms && warmStart ? loadWarmStart(warmStart, model, chosen) : undefined,
  );
  if (!chosen.some((_, column) => parameters.means[column] > 0)) return byFrequency(aspects, table.reviews);

  const residuals = new Float64Array(design.rows);
  const effects = readEffects(model, parameters, residuals, aspects, chosen, table.reviews);
  return {
    effects,
    correlations: correlationsOf(model, parameters, residuals, chosen),
    warmStart: warms ? saveWarmStart(parameters, chosen) : undefined,
  };
}

/** Where ratings say nothing, every weight is alike and as doubtful as can be. */
function byFrequency(aspects: readonly Tally[], reviews: number): Effects {
  const anyOpinion = aspects.some(({ opinions }) => opinions > 0);
  const effects = aspects.map((aspect): Effect => {
    const value = anyOpinion ? aspect.opinions : aspect.reviews;
    const variance = (UNKNOWN_WEIGHT * value) ** 2 + countVariance(value, reviews);
    const impact = { value: 0, variance: Infinity };
    return { score: { value, variance, withTotal: variance }, impact, gain: 0, enough: false };
  });
  return { effects, correlations: [] };
}

/**
 *   score  = μ·((1 + c)·complaints + (1 − c)·praises)
 *   impact = μ·((1 − c)·praises − (1 + c)·complaints) / reviews
 *   gain   = μ·(1 + c)·complaints / reviews
 *
 * with μ the expectation of the weight's positive part, and variances by the delta method.
 */
function readEffects(
  model: RatingModel,
  parameters: Parameters,
  residuals: Float64Array,
  aspects: readonly Tally[],
  chosen: readonly Tally[],
  reviews: number,
): Effect[] {
  const { means } = parameters;
  const { asymmetry, size } = model;
  const shared = chosen.length;
  const c = means[asymmetry];
  const exposureOf = ({ positive, negative }: Tally) => (1 - c) * positive + (1 + c) * negative;
  let next = 0;
  const columns = aspects.map((aspect) => (aspect === chosen[next] ? next++ : shared));

  const totalSlopes = new Float64Array(size);
  let [total, exposures] = [0, 0];
  aspects.forEach((aspect, place) => {
    const column = columns[place];
    totalSlopes[column] += exposureOf(aspect);
    totalSlopes[asymmetry] += means[column] * (aspect.negative - aspect.positive);
    total += Math.max(means[column], 0) * exposureOf(aspect);
    exposures += exposureOf(aspect);
  });
  const usual = total / exposures;

  // τ² can be small merely because the data cannot tell aspects apart, which is no ground for confidence.
  const spread = Math.max(parameters.spread, (UNKNOWN_WEIGHT * usual) ** 2);
  const { precision } = model.linearize({ ...parameters, spread }, residuals);
  const variances = precision.variances();
  const withTotal = precision.solve(totalSlopes);
  const withAsymmetry = precision.solve(new Float64Array(size).fill(1, asymmetry, asymmetry + 1));

  return aspects.map((aspect, place): Effect => {
    const { positive, negative, opinions } = aspect;
    const column = columns[place];
    const mean = means[column];
    const ownDoubt =
      (column === shared ? spread : 0) + (MISREADING.ofUsual * usual) ** 2 + (MISREADING.ofOwn * mean) ** 2;
    const varianceOf = (byWeight: number, byAsymmetry: number) =>
      byWeight * byWeight * (variances[column] + ownDoubt) +
      2 * byWeight * byAsymmetry * withAsymmetry[column] +
      byAsymmetry * byAsymmetry * variances[asymmetry];

    const exposure = exposureOf(aspect);
    const tilt = mean * (negative - positive);
    const weightVariance = opinions > 0 ? varianceOf(1, tilt / exposure) : spread;
    const weight = positivePart({
      value: mean,
      variance: column === shared ? variances[column] : weightVariance,
    });
    const squares = (1 - c) ** 2 * positive + (1 + c) ** 2 * negative + 1;
    const sampling = (sum: number) => weight * weight * (squares - (sum * sum) / reviews);
    const net = (1 - c) * positive - (1 + c) * negative;
    return {
      score: {
        value: weight * exposure,
        variance: exposure * exposure * weightVariance + sampling(exposure),
        withTotal:
          exposure * withTotal[column] +
          tilt * withTotal[asymmetry] +
          exposure * exposure * ownDoubt +
          sampling(exposure),
      },
      impact: {
        value: (weight * net) / reviews,
        variance: (varianceOf(net, -mean * opinions) + sampling(net)) / (reviews * reviews),
      },
      gain: (weight * (1 + c) * negative) / reviews,
      enough:
        column !== shared &&
        model.opinions[column] >= ENOUGH_OPINIONS &&
        Z_90 * Math.sqrt(weightVariance) <= ENOUGH_PRECISION * Math.max(weight, usual),
    };
  });
}
