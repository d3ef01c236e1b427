/** Times summaries and answers on real reviews, pooled into one product. Needs `npm run build`. */
import { join } from 'node:path';
import { loadAnalyzer } from '../../src/language/analyzer.ts';
import type { Opinions } from '../../src/messages/opinions.ts';
import { Answer } from '../../src/messages/summary.ts';
import { count } from '../../src/messages/wording.ts';
import { Client } from '../../src/server/client.ts';
import { AnswerIndex } from '../../src/summaries/answer-index.ts';
import { SummaryIndex, summarize } from '../../src/summaries/summarize.ts';
import { lengthOf } from '../../src/summaries/words.ts';
import { readLines, readReviewSet, scratchFolder, tagAll, writeLines } from '../support/data.ts';
import { cpuMs } from '../support/process.ts';
import { ingest, withServer } from '../support/server.ts';
import { printTable, quantile } from '../support/table.ts';
import { options } from './options.ts';
import { runPeer } from './peers.ts';
import { indexForSummary, type Product } from './sets.ts';

const BIG = Number(options.reviews);
const MODEST = Math.min(1000, BIG);
const ROUNDS = 200;
const SETTINGS = { words: 100, summarizer: 'balanced' } as const;

const reviews = ['bestbuy-monitors', 'amazon-earphones', 'amazon-phones']
  .flatMap((set) => readReviewSet(options.data, set))
  .slice(0, BIG + ROUNDS)
  .map((review, at) => ({ ...review, productId: 'pooled', id: `r${at}` }));
const tagged = await tagAll(await loadAnalyzer({ analyzer: options.analyzer }), reviews);

/** From tagged reviews to a summary. The ranking is the ranker's work, and is not counted. */
function firstSummaryMs(product: Opinions[]): number {
  const { ranking } = indexForSummary(product);
  return cpuMs(() => {
    const index = new SummaryIndex();
    for (const opinions of product) index.add(opinions);
    summarize(index, ranking, SETTINGS);
  });
}

function refreshMs(size: number): number {
  const { index, ranking } = indexForSummary(tagged.slice(0, size));
  const refreshAll = () => {
    for (const opinions of tagged.slice(BIG)) {
      index.add(opinions);
      summarize(index, ranking, SETTINGS);
      index.remove(opinions);
    }
  };
  // A service has compiled its hot code long before a typical refresh.
  for (let warmUp = 0; warmUp < 3; warmUp++) refreshAll();
  return cpuMs(refreshAll) / ROUNDS;
}

/** The electronics questions of SubjQA, a third of them turned into requests for complaints. */
function questions(): string[] {
  return readLines<Product>(join(options.data, 'summaries/subjqa/dev.jsonl.gz'))
    .flatMap(({ category, queries }) => (category === 'electronics' ? queries : []))
    .map(({ query }, at) => (at % 3 === 0 ? `Any complaints? ${query}` : query));
}

async function questionTimes(): Promise<number[]> {
  const file = writeLines(join(scratchFolder(), 'pooled.jsonl'), reviews.slice(0, BIG));
  return withServer(options.analyzer ? ['--analyzer', options.analyzer] : [], async (server) => {
    await ingest(server, file, BIG);
    const client = new Client(server);
    const times: number[] = [];
    for (const q of questions()) {
      const started = performance.now();
      await client.get(['products', 'pooled', 'answer'], Answer, { q, top: 10 });
      times.push(performance.now() - started);
    }
    return times;
  });
}

const modest = tagged.slice(0, MODEST);
const ours = firstSummaryMs(modest);
const [{ seconds: theirs }] = runPeer('lexrank', [{ reviews: modest, queries: [] }]);
const big = tagged.slice(0, BIG);
const words = big.reduce((sum, { title = '', text = '' }) => sum + lengthOf(`${title} ${text}`), 0);
const perMillion = (firstSummaryMs(big) * 1e6) / words;
const [small, large] = [50, BIG].map(refreshMs);
const [first, ...later] = await questionTimes();
const copies = Array.from({ length: 10 }, (_, copy) =>
  big.map((review) => ({ ...review, id: `${copy} ${review.id}` })),
);
const indexing = cpuMs(() => {
  const index = new AnswerIndex();
  for (const review of copies.flat()) index.add(review);
});
const ms = (value: number) => `${Number(value.toPrecision(2)).toLocaleString('en')} ms`;
printTable(
  ['Measure', 'Measured'],
  [
    [
      `First summary of ${count(MODEST)} reviews, against sumy's LexRank (CPU)`,
      `${Math.round((1000 * theirs) / ours)}x (${ms(ours)}, ${theirs.toFixed(1)} s)`,
    ],
    [`First summary of ${count(BIG)} reviews, per million words (CPU)`, ms(perMillion)],
    ['Refresh, 50 reviews (CPU)', ms(small)],
    [`Refresh, ${count(BIG)} reviews (CPU)`, ms(large)],
    [`Question to a server, ${count(BIG)} reviews: 95th percentile`, ms(quantile(later, 0.95))],
    ['The same: median', ms(quantile(later, 0.5))],
    ['The same: first question, which builds the index', ms(first)],
    [`Building the index of ${count(10 * BIG)} reviews (CPU)`, ms(indexing)],
  ],
);
