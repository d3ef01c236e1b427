// npx tsx bench/ranking/speed.ts [--data DIR] [--reviews N]
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Matrix } from 'ml-matrix';
import { judgeReview } from '../../src/language/verdict.ts';
import { coldStart, maximize } from '../../src/ranking/em.ts';
import { rank } from '../../src/ranking/rank.ts';
import { RatingModel } from '../../src/ranking/rating-model.ts';
import type { SliceOpinions } from '../../src/ranking/slice.ts';
import { denseOf, printedWeights } from '../../test/ranking/dense.ts';
import { plantAspects, plantReviews, STANDARD } from '../../test/ranking/planted.ts';
import { designFor, tableOf } from '../../test/ranking/tables.ts';
import { readReviewSet } from '../support/data.ts';
import { cpuMs } from '../support/process.ts';
import { options, report } from './sets.ts';

const REVIEWS = Number(options.reviews);
const RECIPE = { ...STANDARD, aspects: 300, mentions: 5, weight: 0.06 };
/** The dense round would take a quarter of an hour, so this many of its reviews are timed and scaled up. */
const DENSE_REVIEWS = 10;
const EM = { method: 'em' } as const;

setFlagsFromString('--expose-gc');
const collect: () => void = runInNewContext('gc');

function medianMs(work: () => unknown, runs = 7): number {
  const times = Array.from({ length: runs }, () => cpuMs(work));
  return times.sort((a, b) => a - b)[runs >> 1];
}

function heapHeldBy(make: () => object): number {
  collect();
  const before = process.memoryUsage().heapUsed;
  const held = [make()];
  collect();
  return (process.memoryUsage().heapUsed - before) / held.length;
}

/** A planted review as the store would hold it: with a short sentence for each opinion, and the spans. */
function asStored(review: SliceOpinions): string {
  const text = review.mentions.map(({ aspect, polarity }) => `The ${aspect} is ${polarity}. `).join('');
  const span = { field: 'text', from: 0, to: text.length };
  const mentions = review.mentions.map((mention, sentence) => ({
    ...mention,
    term: mention.aspect,
    kind: 'aspect',
    ...span,
    confidence: 0.9,
    sentence,
  }));
  return JSON.stringify({ type: 'opinions', ...review, text, sentences: mentions.map(() => span), mentions });
}

const rows: string[][] = [];
const ms = (time: number) => `${Number(time.toPrecision(3)).toLocaleString('en-US')} ms`;
const times = (ratio: number) => `${Number(ratio.toPrecision(2)).toLocaleString('en-US')}x`;

const verdictLoad = cpuMs(() => judgeReview({ text: 'Fine.' }, []));
const texts = readReviewSet(options.data, 'bestbuy-monitors');
const words = texts.reduce((sum, { title, text }) => sum + `${title} ${text}`.split(' ').length, 0);
const judging = medianMs(() => texts.map((review) => judgeReview(review, [])), 3);
rows.push([
  'Verdicts: a million words; loading the model',
  `${ms((judging * 1e6) / words)}; ${ms(verdictLoad)}`,
]);

for (const size of [20, 50, 500]) {
  const tables = Array.from({ length: 200 }, (_, seed) =>
    tableOf(plantReviews(seed, size, plantAspects(seed))),
  );
  const time = medianMs(() => tables.map((table) => rank(table, EM)));
  rows.push([`Ranking a product of ${size} reviews`, ms(time / tables.length)]);
}

const plants = plantAspects(1, RECIPE);
const tenfold = plantReviews(1, 10 * REVIEWS, plants, RECIPE);
const reviews = tenfold.slice(0, REVIEWS);
const table = tableOf(reviews);

const model = new RatingModel(designFor(table, [...table.tallies.values()]).design);
const sparse = medianMs(() => {
  const linear = model.linearize(coldStart(model));
  maximize(model, coldStart(model), linear, linear.precision);
});
const sample = denseOf(reviews.slice(0, DENSE_REVIEWS), [...table.tallies.keys()]);
const [mean, precision] = [Matrix.zeros(table.tallies.size, 1), Matrix.eye(table.tallies.size)];
const dense =
  (medianMs(() => sample.map((review) => printedWeights(review, mean, precision, 1)), 3) * REVIEWS) /
  DENSE_REVIEWS;
rows.push([
  `One round, ${REVIEWS.toLocaleString('en')} reviews and 300 aspects, against the printed E step`,
  `${times(dense / sparse)}: ${ms(sparse)} against ${ms(dense)}`,
]);

let latest = rank(table, EM);
let count = REVIEWS;
const warm = medianMs(() => {
  for (const review of tenfold.slice(count, count + REVIEWS / 100)) table.add(review);
  count += REVIEWS / 100;
  latest = rank(table, { ...EM, warmStart: latest.warmStart });
});
const current = tenfold.slice(0, count);
const stored = current.map(asStored);
const loadAndRank = () => rank(tableOf(stored.map((line) => JSON.parse(line))), EM).figures;
const cold = medianMs(loadAndRank);
const gaps = loadAndRank().aspects.flatMap(({ importance, impact }, place) => {
  const other = latest.figures.aspects[place];
  return [Math.abs(importance - other.importance), Math.abs(impact - other.impact)];
});
rows.push(
  [
    'A warm refresh after 1% new reviews, against parsing the stored reviews and fitting cold',
    `${times(cold / warm)}: ${ms(warm)} against ${ms(cold)}`,
  ],
  ['The largest difference between their answers', Math.max(...gaps).toFixed(4)],
  ['A cold fit that only counts reviews already parsed', ms(medianMs(() => rank(tableOf(current), EM)))],
  ['A cold fit of a table already counted', ms(medianMs(() => rank(table, EM)))],
);

const [small, large] = [reviews, tenfold].map((each) => ({
  time: medianMs(() => rank(tableOf(each), EM), 5),
  bytes: heapHeldBy(() => tableOf(each)),
}));
const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(1)} MB`;
rows.push(
  [
    'Ten times the reviews: time',
    `${times(large.time / small.time)}: ${ms(small.time)} to ${ms(large.time)}`,
  ],
  [
    'Ten times the reviews: memory',
    `${times(large.bytes / small.bytes)}: ${megabytes(small.bytes)} to ${megabytes(large.bytes)}`,
  ],
);
report('CPU time on planted reviews', ['Measure', 'Measured'], rows);
