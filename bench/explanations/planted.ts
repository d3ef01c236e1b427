import { readFileSync } from 'node:fs';
import { type Resolved, stanceOn } from '../../src/interpret/resolved.ts';
import { Analysis } from '../../src/messages/opinions.ts';
import { Review, unitRating } from '../../src/messages/review.ts';
import { loadRankerSettings } from '../../src/pipeline/settings.ts';
import { runToEnd } from '../../src/pipeline/topology.ts';
import { Queries } from '../../src/queries/queries.ts';
import { UNHAPPY_BELOW } from '../../src/ranking/ratings.ts';
import { hashOf } from '../../src/summaries/words.ts';
import type { Key } from '../themes/keys.ts';

export const BASE = 400;
const PLANTED = { least: 15, most: 60, ifNew: 25 };
/** A theme or an aspect is the trouble's own if it holds this share of the planted reviews, or mostly those. */
const OWN_SHARE = 0.2;

export const isUnhappy = (review: Resolved) => (unitRating(review) ?? 1) < UNHAPPY_BELOW;

export const shuffled = (reviews: readonly Resolved[], seed: string) =>
  reviews.toSorted((a, b) => hashOf(seed + a.id) - hashOf(seed + b.id));

/** A key's troubles that enough unhappy reviews report, each with those reviews and all the others. */
export function troublesOf(key: Key, reviews: readonly Resolved[]) {
  return key.themes.flatMap(({ name, reviews: ids }) => {
    const all = shuffled(reviews, name);
    const planted = all
      .filter((review) => ids.includes(review.id) && isUnhappy(review))
      .slice(0, PLANTED.most);
    const others = all.filter(({ id }) => !ids.includes(id));
    return planted.length >= PLANTED.least ? { name, planted, others } : [];
  });
}

/** Troubles that are new to an app: some unhappy reviews with certain words, and all that lack those words. */
export function newTroublesOf(reviews: readonly Resolved[]) {
  const patterns: Record<string, string> = JSON.parse(
    readFileSync(new URL('../alerts/troubles.json', import.meta.url), 'utf8'),
  );
  return Object.entries(patterns).flatMap(([name, source]) => {
    const pattern = new RegExp(source, 'i');
    const holds = ({ title = '', text = '' }: Resolved) => pattern.test(`${title} ${text}`);
    const all = shuffled(reviews, name);
    const planted = all.filter((review) => holds(review) && isUnhappy(review)).slice(0, PLANTED.ifNew);
    return planted.length >= PLANTED.least ? { planted, others: all.filter((review) => !holds(review)) } : [];
  });
}

/** Runs the whole pipeline on two months of reviews, whose tags are known already. */
export async function twoMonths(...months: [Resolved[], Resolved[]]) {
  const tags = new Map<string, Analysis>();
  const reviews = months.flatMap((month, at) =>
    month.map((review) => {
      const id = `${at}-${review.id}`;
      tags.set(id, Analysis.parse(review));
      return Review.parse({ ...review, type: 'review', id, createdAt: `2026-0${at + 1}-15T00:00:00Z` });
    }),
  );
  const analyze = async (batch: readonly Review[]) => batch.flatMap(({ id }) => tags.get(id) ?? []);
  const input = (async function* () {
    yield reviews;
  })();
  const queries = new Queries(
    await runToEnd(input, { analyze, batchesInFlight: 1 }, await loadRankerSettings({}), {}),
  );
  const { productId } = reviews[0];
  const [a, b] = ['2026-01', '2026-02'].map((month) => ({ productId, from: month, to: month }));
  const comparison = await queries.compare(a, b);
  const themes = [
    await queries.themes(productId, a),
    await queries.themes(productId, { ...b, members: true }),
  ];
  return {
    comparison,
    themes,
    causes: comparison.explanation?.parts.filter(({ kind }) => kind !== 'unexplained') ?? [],
  };
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** What is said of a trouble that is added to the second month. The last three are shares of the fall. */
export async function plant(first: Resolved[], second: Resolved[], planted: Resolved[]) {
  const { comparison, themes, causes } = await twoMonths(first, [...second, ...planted]);
  const fall = -(comparison.explanation?.change ?? 0);
  const isOwn = (held: number, reviews: number) => held >= OWN_SHARE * planted.length || held > reviews / 2;
  const own = new Set(
    themes[1].themes
      .filter(
        ({ cost, reviews, reviewIds = [] }) =>
          cost !== null && isOwn(planted.filter(({ id }) => reviewIds.includes(`1-${id}`)).length, reviews),
      )
      .map(({ id }) => id),
  );
  const costs = themes.map((side) => sum(side.themes.map(({ id, cost }) => (own.has(id) ? (cost ?? 0) : 0))));
  const ownAspects = comparison.b.ranking.aspects
    .filter(({ id, negative }) =>
      isOwn(planted.filter((review) => stanceOn(review, id) < 0).length, negative),
    )
    .map(({ id }) => id);
  const gains = [comparison.a, comparison.b].map(({ ranking }) =>
    sum(ranking.aspects.map(({ id, gain }) => (ownAspects.includes(id) ? gain : 0))),
  );
  return {
    isFirst: own.has(causes[0]?.id ?? ''),
    carried: -sum(causes.map(({ id = '', stars }) => (own.has(id) ? stars : 0))) / fall,
    cost: (costs[1] - costs[0]) / fall,
    gain: (gains[1] - gains[0]) / fall,
  };
}
