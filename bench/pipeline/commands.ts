import { join } from 'node:path';
import { from, lastValueFrom } from 'rxjs';
import {
  analyze,
  judgeSentiment,
  type Queries,
  type Review,
  rankOpinions,
  splitSentences,
  tagAspects,
  tagReviews,
} from '../../dist/index.js';
import { ASPECTRANK, timed, timedCall } from '../support/process.ts';
import { fileOf, folder, MODERATE, PRODUCT, QUESTION, reviewsOf, SIZES } from './inputs.ts';
import { duration, Timings } from './timings.ts';

/** These analyse the file as `analyze` does, and then make the read that is also timed with `--url`. */
const LOOKUPS = {
  '`analyze --report`': ['analyze', '--report', join(folder, 'report.html')],
  '`themes`': ['themes', '--json', '--members'],
  '`ask`': ['ask', QUESTION],
  '`trends`': ['trends'],
  '`alerts`': ['alerts'],
  '`digest`': ['digest'],
  '`compare`': ['compare', '--by', 'source'],
  '`reviews`': ['reviews'],
};

/** Wall time of each command that takes a file, on one product of each size. */
export async function reportCommands(): Promise<void> {
  const timings = new Timings('Reviews in the file');
  const tagged = join(folder, 'tagged.jsonl');
  for (const size of SIZES) {
    const file = fileOf(size);
    const run = async (name: string, args: string[], output?: string) =>
      timings.note(name, size, duration(await timed([...ASPECTRANK, ...args], output)));
    await run('`read`', ['read', file]);
    await run('`tag`', ['tag', file, '--json'], tagged);
    await run('`rank`', ['rank', tagged, '--json']);
    await run('`analyze`', ['analyze', file, '--json']);
    if (size > MODERATE) continue;
    for (const [name, args] of Object.entries(LOOKUPS)) await run(name, [...args, file]);
    await run('`train`', ['train', file, '--out', join(folder, `model-${size}`)]);
  }
  timings.print();
}

const callsOf = (queries: Queries): Record<string, () => Promise<unknown>> => ({
  products: () => queries.products(),
  ranking: () => queries.ranking(PRODUCT, { source: 'bestbuy' }),
  themes: () => queries.themes(PRODUCT, { source: 'bestbuy' }),
  themeMentions: () => queries.themeMentions(PRODUCT, 'unexplained'),
  summary: () => queries.summary(PRODUCT, { source: 'bestbuy' }),
  answer: () => queries.answer(PRODUCT, QUESTION),
  trends: () => queries.trends(PRODUCT),
  alerts: () => queries.alerts(PRODUCT, { source: 'bestbuy' }),
  mentions: () => queries.mentions(PRODUCT, 'price'),
  reviews: () => queries.reviews(PRODUCT),
  review: () => queries.review(PRODUCT, 'r50'),
  facets: () => queries.facets(PRODUCT),
  compare: () =>
    queries.compare({ productId: PRODUCT, source: 'amazon' }, { productId: PRODUCT, source: 'bestbuy' }),
});

async function timeAnalysis(
  reviews: Review[],
  time: (name: string, call: () => Promise<unknown>) => Promise<void>,
) {
  const analysis = analyze(reviews);
  await time('`analyze`', () => analysis);
  for (const [name, call] of Object.entries(callsOf((await analysis).queries)))
    await time(`\`queries.${name}\``, call);
}

export async function reportLibrary(): Promise<void> {
  const timings = new Timings('Reviews given');
  for (const size of SIZES) {
    const reviews = reviewsOf(size);
    const time = async (name: string, call: () => Promise<unknown>) =>
      timings.note(name, size, duration(await timedCall(call)));
    await timeAnalysis(reviews, time);
    await time('`tagReviews` into `rankOpinions`', () =>
      lastValueFrom(from(reviews).pipe(tagReviews(), rankOpinions())),
    );
    if (size > MODERATE) continue;
    await time('`splitSentences`, `tagAspects` and `judgeSentiment`', () =>
      lastValueFrom(from(reviews).pipe(splitSentences(), tagAspects(), judgeSentiment())),
    );
  }
  timings.print();
}
