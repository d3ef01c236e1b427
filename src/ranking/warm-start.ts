import { z } from 'zod';
import type { Tally } from './opinion-table.ts';
import type { Parameters, RatingModel } from './rating-model.ts';

const FORMAT = 1;

const WarmStart = z.object({
  format: z.literal(FORMAT),
  aspects: z.array(z.string()),
  means: z.array(z.number()),
  spread: z.number().positive(),
  noise: z.number().positive(),
  taste: z.number().positive(),
});

export function saveWarmStart({ means, ...variances }: Parameters, chosen: readonly Tally[]): string {
  return JSON.stringify({
    format: FORMAT,
    aspects: chosen.map(({ id }) => id),
    means: Array.from(means, (value) => Math.round(value * 1e6) / 1e6),
    ...variances,
  });
}

/** Saved parameters, laid out for today's columns. State in another format only costs a cold start. */
export function loadWarmStart(
  text: string,
  model: RatingModel,
  chosen: readonly Tally[],
): Parameters | undefined {
  const { data } = WarmStart.safeParse(JSON.parse(text));
  if (!data) return undefined;
  const { aspects, spread, noise, taste } = data;
  const weights = new Map(aspects.map((id, place) => [id, data.means[place]]));
  // The shared column's weight comes first among the rest, and a new source starts from the last one's.
  const rest = data.means.slice(aspects.length);
  const means = new Float64Array(model.size).map((_, place) =>
    place < chosen.length
      ? (weights.get(chosen[place].id) ?? rest[0])
      : rest[Math.min(place - chosen.length, rest.length - 1)],
  );
  return { means, spread, noise, taste };
}
