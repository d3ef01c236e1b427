// Explanations, costs and gains against planted causes, on real reviews of the products that have theme keys.
import { parseArgs } from 'node:util';
import { type Resolved, stanceOn } from '../../src/interpret/resolved.ts';
import { loadAnalyzer } from '../../src/language/analyzer.ts';
import { unitRating } from '../../src/messages/review.ts';
import { indexForSummary } from '../summaries/sets.ts';
import { DEFAULT_DATA, tagAll } from '../support/data.ts';
import { printTable, quantile } from '../support/table.ts';
import { HELD_OUT, readKey, SCORED } from '../themes/keys.ts';
import { BASE, isUnhappy, newTroublesOf, plant, shuffled, troublesOf, twoMonths } from './planted.ts';

const APPS = ['seamless', 'zomato'];
const HALVINGS = 5;
const PLANTED_COMPLAINTS = 30;
const isHappy = (review: Resolved) => (unitRating(review) ?? 0) >= 0.7;
const rankingOf = (reviews: Resolved[]) => indexForSummary(reviews).ranking;

/** For a product's three commonest complaints: the gain that unhappy reviews with no other add, over the fall. */
function plantedGains(reviews: Resolved[], base: Resolved[]): number[] {
  const before = rankingOf(base);
  const commonest = rankingOf(reviews).aspects.sort((a, b) => b.negative - a.negative);
  return commonest.slice(0, 3).flatMap(({ id }) => {
    const isPlanted = (review: Resolved) =>
      isUnhappy(review) &&
      stanceOn(review, id) < 0 &&
      review.stances.filter(({ sign }) => sign < 0).length === 1;
    const planted = reviews
      .filter((review) => isPlanted(review) && !base.includes(review))
      .slice(0, PLANTED_COMPLAINTS);
    if (planted.length < PLANTED_COMPLAINTS / 2) return [];
    const after = rankingOf([...base, ...planted]);
    const [from, to] = [before, after].map(
      ({ aspects }) => aspects.find((aspect) => aspect.id === id)?.gain ?? 0,
    );
    return (to - from) / ((before.meanRating ?? 0) - (after.meanRating ?? 0));
  });
}

const { values } = parseArgs({ options: { data: { type: 'string', default: DEFAULT_DATA } }, strict: false });
const analyzer = await loadAnalyzer();
type Result = Awaited<ReturnType<typeof plant>>;
const results = {
  same: [] as Result[],
  others: [] as Result[],
  happy: [] as Result[],
  fresh: [] as Result[],
};
const gains = { same: [] as number[], happy: [] as number[] };
const alarms: boolean[] = [];
for (const name of [...SCORED, ...HELD_OUT]) {
  const key = readKey(String(values.data), name);
  const reviews = await tagAll(analyzer, key.reviews);
  for (const { planted, others } of troublesOf(key, reviews)) {
    const [first, second] = [others.slice(0, BASE), others.slice(BASE, 2 * BASE)];
    const happy = others.filter(isHappy).slice(0, BASE);
    results.same.push(await plant(first, first, planted));
    results.happy.push(await plant(happy, happy, planted));
    if (second.length === BASE) results.others.push(await plant(first, second, planted));
  }
  for (const { planted, others } of APPS.includes(name) ? newTroublesOf(reviews) : []) {
    results.fresh.push(await plant(others.slice(0, BASE), others.slice(BASE, 2 * BASE), planted));
  }
  const all = shuffled(reviews, name);
  gains.same.push(...plantedGains(all, all.slice(0, BASE)));
  gains.happy.push(...plantedGains(all, all.filter(isHappy).slice(0, BASE)));
  for (let seed = 0; seed < HALVINGS; seed++) {
    const some = shuffled(reviews, String(seed)).slice(0, 2 * BASE);
    alarms.push(
      (await twoMonths(some.slice(0, some.length / 2), some.slice(some.length / 2))).causes.length > 0,
    );
  }
}

const tally = <Each>(all: Each[], holds: (each: Each) => boolean) =>
  `${all.filter(holds).length} of ${all.length}`;
const agreement = (shares: number[]) =>
  `${tally(shares, (share) => Math.abs(share - 1) <= 0.3)}; median ${quantile(shares, 0.5).toFixed(2)}`;
const causeRow = (label: string, cases: Result[]) => [
  label,
  tally(cases, ({ isFirst }) => isFirst),
  tally(cases, ({ isFirst, carried }) => isFirst && carried >= 0.5),
];
printTable(
  ['The two months hold', 'The trouble is named first', 'And carries half the fall'],
  [
    causeRow('The same reviews', results.same),
    causeRow('The same happy reviews', results.happy),
    causeRow('Different reviews, none with the trouble', results.fresh),
    causeRow('Different reviews, with their usual share of it', results.others),
  ],
);
console.log(`Random halves that name a cause: ${tally(alarms, Boolean)}\n`);
printTable(
  ['Within 30% of the fall', 'Among any reviews', 'Among happy reviews'],
  [
    [
      "A trouble's themes: cost",
      ...[results.same, results.happy].map((cases) => agreement(cases.map(({ cost }) => cost))),
    ],
    [
      "A trouble's aspects: gain",
      ...[results.same, results.happy].map((cases) => agreement(cases.map(({ gain }) => gain))),
    ],
    ['Complaints of one aspect: gain', agreement(gains.same), agreement(gains.happy)],
  ],
);
