import { type Design, sumOf } from './design.ts';
import type { Parameters, RatingModel } from './rating-model.ts';
import { CONTENT_PRIOR, UNHAPPY_BELOW } from './ratings.ts';

/** So that complaints of weightless aspects still share a loss that nothing else claims. */
const LEAST_WEIGHT = 1e-4;

/**
 * By column, what one complaint takes from a rating. The fit alone understates that: a review that is angry about
 * one thing gives one star, and a product's usual anger goes into the intercept. So a review's loss is measured
 * from the content reviews, which have no complaint and are not unhappy, and is shared among its complaints:
 *
 *   loss = min(1, content rating at its source, with as much praise) − rating       share of k = μ_k / Σ μ
 *
 * `design` has every review at its full count.
 */
export function complaintLosses(
  design: Design,
  model: RatingModel,
  parameters: Parameters,
  weights: readonly number[],
): number[] {
  const { rows, start, column, opinion, praises, complaints, intercept, rating, reviews } = design;
  const { means } = parameters;
  const c = means[model.asymmetry];
  const dilutions = model.dilutions(parameters);
  const severity = (entry: number) =>
    Math.max(weights[column[entry]], LEAST_WEIGHT) * Math.abs(opinion[entry]);
  const severityOf = (row: number, sign: number) => {
    let sum = 0;
    for (let entry = start[row]; entry < start[row + 1]; entry++)
      if (opinion[entry] * sign > 0) sum += severity(entry);
    return sum;
  };
  const fitted = rating.map(
    (_, row) =>
      means[model.firstIntercept + intercept[row]] + (1 - c) * dilutions[praises[row]] * severityOf(row, 1),
  );

  const usual = sumOf(fitted.map((value, row) => value * reviews[row])) / sumOf(reviews);
  let [unhappy, content, excess] = [0, 0, 0];
  for (let row = 0; row < rows; row++) {
    if (rating[row] < UNHAPPY_BELOW) unhappy += reviews[row];
    else if (complaints[row] === 0) {
      content += reviews[row];
      excess += reviews[row] * (rating[row] - fitted[row]);
    }
  }
  // The more the unhappy outnumber the content, the less those few say of a product without its faults.
  const prior = CONTENT_PRIOR.reviews + Math.max(unhappy - content, 0);
  const lift = (excess + prior * Math.max(CONTENT_PRIOR.rating - usual, 0)) / (content + prior);

  // One complaint at its fitted weight stands in for an aspect that no rated review complains of.
  const losses = weights.map((weight) => weight * (1 + c));
  const counts = weights.map(() => 1);
  for (let row = 0; row < rows; row++) {
    if (complaints[row] === 0) continue;
    const loss = Math.min(1, fitted[row] + lift) - rating[row];
    const perSeverity = (reviews[row] * loss) / severityOf(row, -1);
    for (let entry = start[row]; entry < start[row + 1]; entry++) {
      if (opinion[entry] > 0) continue;
      losses[column[entry]] += perSeverity * severity(entry);
      counts[column[entry]] -= reviews[row] * opinion[entry];
    }
  }
  return losses.map((loss, at) => Math.max(loss, 0) / counts[at]);
}
