import type { Ranking } from '../messages/ranking.ts';
import { correlationsOf } from './correlations.ts';
import { canExplainRatings, designOf } from './design.ts';
import { fitModel, usesWarmStart } from './em.ts';
import { countVariance, type Estimate, type Score, Z_90 } from './estimate.ts';
import { discountFloods } from './floods.ts';
import { complaintLosses } from './gains.ts';
import type { OpinionTable, Source, Tally } from './opinion-table.ts';
import { Posterior, UNKNOWN_WEIGHT } from './posterior.ts';
import { type Parameters, RatingModel } from './rating-model.ts';
import type { Steps } from './steps.ts';
import { loadWarmStart, saveWarmStart } from './warm-start.ts';

/** Beyond the first dozen, an aspect with fewer opinions than this takes the weight of the long tail. */
const OWN_WEIGHT_FROM = 5;
const ALWAYS_OWN_WEIGHT = 12;
/** Doubt that no number of reviews removes, since opinions are misread: shares of the usual weight and of its own. */
const MISREADING = { ofUsual: 0.11, ofOwn: 0.06 };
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

/** The fitted rating model. It may also serve a table that has since lost a few of its reviews. */
export interface Fit {
  model: RatingModel;
  parameters: Parameters;
  posterior: Posterior;
  /** The aspects that have a weight of their own, by column. */
  chosen: readonly Tally[];
  /** By column, what one complaint takes from a rating. */
  losses: number[];
  correlations: Ranking['correlations'];
  warmStart?: string;
}

/** None where the ratings say nothing of the aspects. */
export function* fitOf(
  table: OpinionTable,
  sources: readonly Source[],
  aspects: readonly Tally[],
  warmStart?: string,
): Steps<Fit | undefined> {
  const chosen = aspects.filter(
    ({ opinions }, place) => opinions >= (place < ALWAYS_OWN_WEIGHT ? 1 : OWN_WEIGHT_FROM),
  );
  const design = designOf(table, sources, chosen);
  if (chosen.length === 0 || !canExplainRatings(design)) return undefined;
  yield;

  const model = new RatingModel(discountFloods(design));
  const warm = usesWarmStart(model) && warmStart ? loadWarmStart(warmStart, model, chosen) : undefined;
  const { parameters } = yield* fitModel(model, warm);
  if (!chosen.some((_, column) => parameters.means[column] > 0)) return undefined;
  const posterior = new Posterior(model, parameters);
  yield;
  const losses = complaintLosses(design, model, parameters, posterior.weights);
  yield;
  return {
    model,
    parameters,
    posterior,
    chosen,
    losses,
    correlations: correlationsOf(model, parameters, posterior.residuals, chosen),
    warmStart: usesWarmStart(model) ? saveWarmStart(parameters, chosen) : undefined,
  };
}

/** In the order of the aspects given. */
export function effectsOf(fit: Fit | undefined, aspects: readonly Tally[], reviews: number): Effect[] {
  return fit ? readEffects(fit, aspects, reviews) : byFrequency(aspects, reviews);
}

/** Where ratings say nothing, every weight is alike and as doubtful as can be. */
function byFrequency(aspects: readonly Tally[], reviews: number): Effect[] {
  return aspects.map(({ reviews: value }): Effect => {
    const variance = (UNKNOWN_WEIGHT * value) ** 2 + countVariance(value, reviews);
    const impact = { value: 0, variance: Infinity };
    return { score: { value, variance, withTotal: variance }, impact, gain: 0, enough: false };
  });
}

/**
 *   score  = μ·((1 + c)·complaints + (1 − c)·praises)
 *   impact = (score / opinions)·(praises − complaints) / reviews
 *   gain   = a complaint's loss · complaints / reviews
 *
 * Impact uses the mean weight of an opinion, so that its sign is that of praise less complaints.
 * Their variances come from those of μ, c and the counts, by the delta method.
 */
function readEffects(fit: Fit, aspects: readonly Tally[], reviews: number): Effect[] {
  const { design, asymmetry, size, opinions: ratedOpinions } = fit.model;
  const { weights, usual, spread, variances, covariances } = fit.posterior;
  const c = fit.parameters.means[asymmetry];
  const shared = fit.chosen.length;
  const columns = new Map(fit.chosen.map(({ id }, column) => [id, column]));
  const totalSlopes = new Float64Array(size);
  // A flood adds to the mean rating, and so to impact, but not to importance.
  const counted = aspects.map((aspect) => {
    const column = columns.get(aspect.id) ?? shared;
    const praise = aspect.positive - (design.flood?.praise[column] ?? 0);
    const complaints = aspect.negative - (design.flood?.complaints[column] ?? 0);
    const exposure = (1 - c) * praise + (1 + c) * complaints;
    const tilt = weights[column] * (complaints - praise);
    totalSlopes[column] += exposure;
    totalSlopes[asymmetry] += tilt;
    return { column, exposure, tilt, flooded: aspect.positive + aspect.negative - praise - complaints };
  });
  const withTotal = covariances(totalSlopes);
  const withAsymmetry = covariances(new Float64Array(size).fill(1, asymmetry, asymmetry + 1));

  return aspects.map((aspect, place): Effect => {
    const { positive, negative, opinions } = aspect;
    const { column, exposure, tilt, flooded } = counted[place];
    const weight = weights[column];
    const ownDoubt =
      (column === shared ? spread : 0) + (MISREADING.ofUsual * usual) ** 2 + (MISREADING.ofOwn * weight) ** 2;
    const fitVariance = (byWeight: number, byAsymmetry: number) =>
      byWeight * byWeight * (variances[column] + ownDoubt) +
      2 * byWeight * byAsymmetry * withAsymmetry[column] +
      byAsymmetry * byAsymmetry * variances[asymmetry];
    const countsVariance = (byPraise: number, byComplaint: number) => {
      const sum = byPraise * positive + byComplaint * negative;
      // One more opinion than there are, so that an aspect with none is not known to have none.
      const squares = byPraise * byPraise * positive + byComplaint * byComplaint * negative + 1;
      return weight * weight * (squares - (sum * sum) / reviews);
    };

    const balance = opinions > 0 ? (positive - negative) / opinions : 0;
    const net = (1 - c * balance) * (positive - negative);
    const netVariance =
      fitVariance(net, -weight * balance * (positive - negative)) +
      countsVariance(1 + c * balance * (balance - 2), -1 + c * balance * (balance + 2));
    const sampling = countsVariance(1 - c, 1 + c) * (1 - flooded / (opinions + 1));
    const unshared = exposure * exposure * ownDoubt + sampling;
    const reach = Z_90 * Math.sqrt(fitVariance(exposure, tilt));
    return {
      score: {
        value: weight * exposure,
        variance: fitVariance(exposure, tilt) + sampling,
        withTotal: exposure * withTotal[column] + tilt * withTotal[asymmetry] + unshared,
      },
      impact: { value: (weight * net) / reviews, variance: netVariance / (reviews * reviews) },
      gain: (fit.losses[column] * negative) / reviews,
      enough:
        column !== shared &&
        flooded <= opinions / 2 &&
        ratedOpinions[column] >= ENOUGH_OPINIONS &&
        reach <= ENOUGH_PRECISION * Math.max(weight, usual) * exposure,
    };
  });
}
