import { type Command, Option } from 'commander';
import { z } from 'zod';
import { NotFoundError, UsageError } from '../../messages/errors.ts';
import { Id } from '../../messages/review.ts';
import { ANSWER_METHODS, type Answer, type AnswerMethod, Query } from '../../messages/summary.ts';
import { Refusal } from '../../server/client.ts';
import { readJsonLines } from '../input.ts';
import { type LookupOptions, openLookups, withLookupOptions } from '../lookups.ts';
import {
  type SliceOptions,
  sliceOf,
  wholeNumber,
  withExamples,
  withSliceOptions,
  wordsOption,
} from '../options.ts';
import { renderAnswer } from '../render/answer.ts';
import { print, printJsonLines, warn } from '../terminal.ts';

interface Options extends Omit<LookupOptions, 'method'>, SliceOptions {
  method: AnswerMethod;
  words: number;
  top: number;
  queries?: string;
}

const Asked = z.object({ productId: Id.or(z.int().transform(String)).optional(), query: Query });
type Asked = z.infer<typeof Asked>;

export function define(command: Command): void {
  command
    .argument('[question]', 'in plain words; left out with --queries')
    .option('--queries <file>', 'ask each line of a file of {"productId","query"}')
    .option('--top <n>', 'add this many of the best sentences as matches', wholeNumber(0), 0)
    .addOption(wordsOption())
    .addOption(
      new Option('--method <name>', 'how to answer').choices(ANSWER_METHODS).default(ANSWER_METHODS[0]),
    );
  withExamples(
    withLookupOptions(withSliceOptions(command)),
    'ask "What do people dislike about the battery?" reviews.csv',
    'ask "Why did the rating drop in March?" reviews.csv',
    'ask "How is the lid?" --url http://127.0.0.1:7420 --product kettle-2 --top 10',
    'ask --queries questions.jsonl reviews.csv --json',
  ).action(ask);
}

async function ask(first: string | undefined, rest: string[], options: Options): Promise<void> {
  // `method` and `words` are the answer's here, so they must not reach the ranker.
  const { queries, method, words, top, ...others } = options;
  const { product } = options;
  const files = queries !== undefined && first !== undefined ? [first, ...rest] : rest;
  if (files.length === 0 && options.url === undefined) {
    throw new UsageError('Give a question or --queries, then either review files or --url.');
  }
  if (queries === '-' && files.includes('-')) {
    throw new UsageError('Standard input cannot hold both the questions and the reviews. Put one in a file.');
  }
  const questions = queries === undefined ? [givenQuestion(first)] : await readQuestions(queries);
  const slice = sliceOf(options);
  const lookups = await openLookups(files, others);

  let everyProduct: string[] | undefined;
  for (const { productId = product, query } of questions) {
    if (product !== undefined && productId !== product) continue;
    if (productId === undefined) everyProduct ??= (await lookups.products()).map((card) => card.productId);
    for (const id of productId === undefined ? (everyProduct ?? []) : [productId]) {
      const answer = await lookups.answer(id, query, { ...slice, method, words, top }).catch((error) => {
        if (queries === undefined || !isNotFound(error)) throw error;
        return unanswered(id, query);
      });
      await (options.json ? printJsonLines([answer]) : print(`${renderAnswer(answer)}\n`));
    }
  }
  if (everyProduct?.length === 0) warn('There is no product to ask about.');
}

function givenQuestion(text: string | undefined): Asked {
  const { data: query } = Query.safeParse(text);
  if (query === undefined) throw new UsageError(`Give a question of 1 to ${Query.maxLength} characters.`);
  return { query };
}

async function readQuestions(file: string): Promise<Asked[]> {
  const batches: Asked[][] = [];
  for await (const batch of readJsonLines([file], Asked)) batches.push(batch);
  return batches.flat();
}

function isNotFound(error: unknown): boolean {
  return error instanceof NotFoundError || (error instanceof Refusal && error.status === 404);
}

/** A line that names an unknown product keeps its place, so that answers still line up with questions. */
function unanswered(productId: string, query: string): Answer {
  warn(`There is no product ${JSON.stringify(productId)}, so its question has an empty answer.`);
  const nothing = { reviews: 0, positive: 0, negative: 0, themes: [], sentences: [], matches: [] };
  return { type: 'answer', productId, query, about: 'topic', slice: {}, ...nothing };
}
