/** Scores summaries and answers against people's references, beside LexRank and BM25. */

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadAnswerMethod, loadSummarizer } from '../../src/baselines/load.ts';
import { loadAnalyzer } from '../../src/language/analyzer.ts';
import type { Quotation } from '../../src/messages/opinions.ts';
import { ANSWER_METHODS, type AnswerMethod, MOST_MATCHES, SUMMARIZERS } from '../../src/messages/summary.ts';
import { summarize } from '../../src/summaries/summarize.ts';
import { mean, printTable } from '../support/table.ts';
import { rankingScores, recallWeightedF, relevantSentences, rouge } from './measures.ts';
import { options } from './options.ts';
import { fill, runPeer } from './peers.ts';
import { indexForSummary, type Product, readSet, searcherOf } from './sets.ts';

await loadSummarizer('SR');
await loadAnswerMethod('PPM');

interface Task {
  set: string;
  words: number;
}

const SUMMARY_TASKS: Task[] = [
  { set: 'space', words: 75 },
  { set: 'oposum', words: 100 },
  { set: 'fewsum-yelp', words: 50 },
  { set: 'fewsum-amazon', words: 50 },
];
const ANSWER_TASKS: Task[] = [
  { set: 'space', words: 40 },
  { set: 'opinosis-query', words: 25 },
];
const MATCH_TASKS: Task[] = [
  { set: 'oposum', words: 100 },
  { set: 'subjqa', words: 100 },
];

const analyzer = await loadAnalyzer({ analyzer: options.analyzer });
const sets = new Map<string, Product[]>();
for (const { set } of [...SUMMARY_TASKS, ...ANSWER_TASKS, ...MATCH_TASKS]) {
  const file = join(options.data, 'summaries', set, `${options.split}.jsonl.gz`);
  if (!sets.has(set) && existsSync(file)) sets.set(set, await readSet(file, analyzer));
}

/** For each method, the peer first: each product's or question's scores. */
type Scores = [method: string, scores: number[][]][];

async function report(
  title: string,
  tasks: Task[],
  digits: number,
  score: (products: Product[], words: number) => Promise<Scores>,
): Promise<void> {
  const rows = new Map<string, string[]>();
  const note = (name: string, values: number[]) =>
    rows.set(name, [...(rows.get(name) ?? [name]), values.map((each) => each.toFixed(digits)).join(' / ')]);
  const present = tasks.filter(({ set }) => sets.has(set));
  for (const { set, words } of present) {
    const means = (await score(sets.get(set) ?? [], words)).map(
      ([method, scores]) => [method, scores[0].map((_, at) => mean(scores.map((each) => each[at])))] as const,
    );
    for (const [method, values] of means) note(method, values);
  }
  if (present.length > 0) printTable([title, ...present.map(({ set }) => set)], [...rows.values()]);
}

function rouges(sentences: readonly Quotation[], references: string[]): number[] {
  return [1, 2].map((size) => rouge(sentences.map(({ text }) => text).join(' '), references, size));
}

type Reply = { sentences: Quotation[]; matches: Quotation[] };

/** `score` gives nothing for a question that cannot be scored. */
async function scoreAnswers(
  products: Product[],
  words: number,
  score: (reply: Reply, product: Product, question: number) => number[] | undefined,
): Promise<Scores> {
  const scores = new Map<string, number[][]>(['BM25', ...ANSWER_METHODS].map((method) => [method, []]));
  const peer = runPeer('bm25', products);
  for (const [at, product] of products.entries()) {
    const search = searcherOf(product.reviews);
    for (const [question, { query }] of product.queries.entries()) {
      for (const [method, list] of scores) {
        const matches = peer[at].orders[question];
        const reply =
          method === 'BM25'
            ? { sentences: fill(matches, words), matches }
            : await search(query, { words, top: MOST_MATCHES, method: method as AnswerMethod });
        const values = score(reply, product, question);
        if (values) list.push(values);
      }
    }
  }
  return [...scores];
}

await report('Summaries: ROUGE-1 / ROUGE-2', SUMMARY_TASKS, 1, async (products, words) => {
  const indexed = products.map(({ reviews }) => indexForSummary(reviews));
  const score = (texts: Quotation[][]) => texts.map((text, at) => rouges(text, products[at].references));
  return [
    ['LexRank', score(runPeer('lexrank', products).map(({ orders }) => fill(orders[0], words)))],
    ...SUMMARIZERS.map((summarizer): Scores[number] => [
      summarizer,
      score(indexed.map(({ index, ranking }) => summarize(index, ranking, { words, summarizer }).sentences)),
    ]),
  ];
});

await report('Answers: ROUGE-1 / ROUGE-2', ANSWER_TASKS, 1, (products, words) =>
  scoreAnswers(products, words, ({ sentences }, { queries }, at) =>
    rouges(sentences, queries[at].references),
  ),
);

await report('Matches: MAP / R-precision / P@10 / F(3)', MATCH_TASKS, 3, (products, words) =>
  scoreAnswers(products, words, ({ sentences, matches }, product, at) => {
    const relevant = relevantSentences(product, product.queries[at]);
    if (relevant.size === 0) return undefined;
    return [...rankingScores(matches, relevant), recallWeightedF(sentences, relevant)];
  }),
);

const offTopic: Record<'hotel' | 'goods' | 'any', string[]> = JSON.parse(
  readFileSync(new URL('off-topic.json', import.meta.url), 'utf8'),
);
const emptyShares: string[][] = [];
for (const set of ['space', 'oposum', 'subjqa'].filter((name) => sets.has(name))) {
  const empty: number[][] = [[], []];
  for (const { category, reviews, queries } of sets.get(set) ?? []) {
    const search = searcherOf(reviews);
    const strays = [...offTopic[category === 'hotel' ? 'hotel' : 'goods'], ...offTopic.any];
    for (const [kind, questions] of [strays, queries.map(({ query }) => query)].entries()) {
      for (const query of questions) {
        empty[kind].push(Number((await search(query, { words: 1, top: 0 })).counted.size === 0));
      }
    }
  }
  emptyShares.push([set, ...empty.map((each) => `${(100 * mean(each)).toFixed(0)}%`)]);
}
printTable(['Empty answers', 'to off-topic questions', "to the set's own questions"], emptyShares);
