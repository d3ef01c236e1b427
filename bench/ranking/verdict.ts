import { type Example, scoreOf, trainSvm } from '../../src/language/classic/linear.ts';
import { readLines } from '../../src/language/model-files.ts';
import { judgeReview } from '../../src/language/verdict.ts';
import { netPolarity, type Opinions, type Polarity, textOf } from '../../src/messages/opinions.ts';
import { rankingOf } from '../../test/ranking/tables.ts';
import { isPositive, isTrainedOn, UNSEEN_SETS } from '../../training/verdict/split.ts';
import { readReviewSet } from '../support/data.ts';
import { mean } from '../support/table.ts';
import { HOTELS, LARGE_SETS, largeProducts, options, type Product, report, tag } from './sets.ts';

const EMPHASIS = 100;
/** Each weighting gets the cost that suits it best on part of the training reviews. */
const COSTS = [0.3, 3, 30];
const LEAST_OF_EACH_CLASS = 50;
const HOTELS_USED = 8;
const UNSEEN_REVIEWS = 2500;

const opinionWords = new Set(
  ['positive', 'negative'].flatMap((side) => readLines(`classic/${side}-words.txt`)),
);

type Weighting = 'Boolean' | 'Term frequency' | 'Aspect-weighted';
const WEIGHTINGS: Weighting[] = ['Boolean', 'Term frequency', 'Aspect-weighted'];

/** The paper's features: aspects and opinion words. An opinion word belongs to the aspects of its sentence. */
function featuresOf(
  review: Opinions,
  weighting: Weighting,
  importance: Map<string, number>,
): Map<string, number> {
  const features = new Map<string, number>();
  const add = (name: string, share: number) => {
    const held = features.get(name) ?? 0;
    if (weighting === 'Term frequency') features.set(name, held + 1);
    else features.set(name, weighting === 'Boolean' ? 1 : Math.max(held, 1 + EMPHASIS * share));
  };
  const shares = review.sentences.map(() => 0);
  for (const { aspect, sentence } of review.mentions) {
    add(`aspect ${aspect}`, importance.get(aspect) ?? 0);
    shares[sentence] = Math.max(shares[sentence], importance.get(aspect) ?? 0);
  }
  for (const [at, span] of review.sentences.entries()) {
    for (const word of textOf(review, span)
      .toLowerCase()
      .match(/[a-z-]+/g) ?? []) {
      if (opinionWords.has(word)) add(word, shares[at]);
    }
  }
  const norm = Math.hypot(...features.values());
  for (const [name, value] of features) features.set(name, value / norm);
  return features.set('bias', 0.3);
}

/** The mean of the two classes' F1. A neutral verdict is a miss. */
function f1Of(reviews: Product, judge: (review: Opinions) => Polarity): number {
  const pairs = reviews.map((review) => [judge(review), isPositive(review) ? 'positive' : 'negative']);
  return mean(
    ['positive', 'negative'].map((side) => {
      const right = pairs.filter(([said, truth]) => said === side && truth === side).length;
      return (2 * right) / (pairs.flat().filter((each) => each === side).length || 1);
    }),
  );
}

const split = (reviews: Product) => [
  reviews.filter((_, at) => at % 3 !== 0),
  reviews.filter((_, at) => at % 3 === 0),
];

function trainOn(reviews: Product, weighting: Weighting, cost: number): (review: Opinions) => Polarity {
  const importance = new Map(rankingOf(reviews).aspects.map((aspect) => [aspect.id, aspect.importance]));
  const examples = reviews.map(
    (review): Example => ({
      features: featuresOf(review, weighting, importance),
      positive: isPositive(review) === true,
      count: 1,
    }),
  );
  const weights = trainSvm(examples, cost);
  return (review) =>
    scoreOf(weights, featuresOf(review, weighting, importance)) > 0 ? 'positive' : 'negative';
}

function perProductF1(product: Product, weighting: Weighting): number {
  const [train, test] = split(product);
  const [inner, check] = split(train);
  const scores = COSTS.map((cost) => f1Of(check, trainOn(inner, weighting, cost)));
  return f1Of(test, trainOn(train, weighting, COSTS[scores.indexOf(Math.max(...scores))]));
}

const labelled = (reviews: Product) =>
  reviews.filter((review) => isPositive(review) !== undefined && !review.foreign);
const shipped = (review: Opinions) => judgeReview(review, review.mentions);
const byMentions = (review: Opinions) => netPolarity(review.mentions);

export async function reportVerdicts(): Promise<void> {
  const results: { unseen: boolean; scores: number[] }[] = [];
  for (const set of LARGE_SETS) {
    const products = (await largeProducts(set)).map(labelled).filter((reviews) => {
      const positives = reviews.filter(isPositive).length;
      return Math.min(positives, reviews.length - positives) >= LEAST_OF_EACH_CLASS;
    });
    for (const product of set === HOTELS ? products.slice(0, HOTELS_USED) : products) {
      const scores = [
        ...WEIGHTINGS.map((weighting) => perProductF1(product, weighting)),
        f1Of(split(product)[1], shipped),
      ];
      results.push({ unseen: !isTrainedOn(set, product[0]), scores });
    }
  }
  const unseen = results.filter((result) => result.unseen);
  const column = (rows: typeof results, at: number) => mean(rows.map(({ scores }) => scores[at]));
  report(
    'Whole-review F1 (mean of both classes), on a third of each product. The first three are trained on the rest of it.',
    [
      'Features',
      `All ${results.length} products`,
      'Gain over Boolean',
      `The ${unseen.length} that the shipped model never saw`,
    ],
    [
      ...WEIGHTINGS.map((name, at) => [
        name,
        column(results, at),
        column(results, at) / column(results, 0) - 1,
        column(unseen, at),
      ]),
      ['The shipped model', '', '', column(unseen, WEIGHTINGS.length)],
    ],
  );

  const rows = [];
  for (const set of UNSEEN_SETS) {
    const all = readReviewSet(options.data, set);
    const reviews = labelled(
      await tag(all.filter((_, at) => at % Math.ceil(all.length / UNSEEN_REVIEWS) === 0)),
    );
    const neutral = mean(reviews.map((review) => Number(shipped(review) === 'neutral')));
    rows.push([set, f1Of(reviews, shipped), neutral, f1Of(reviews, byMentions)]);
  }
  report(
    'Whole-review F1 on sets kept out of training',
    ['Set', 'The shipped model', 'Its share of neutral verdicts', 'Praise less complaints'],
    rows,
  );
}
