import { type Command, Option } from 'commander';
import { z } from 'zod';
import { Page, ProductCard } from '../../messages/api.ts';
import { NotFoundError, UsageError } from '../../messages/errors.ts';
import { Id } from '../../messages/review.ts';
import { ANSWER_METHODS, Answer, type AnswerMethod, MOST_MATCHES, Query } from '../../messages/summary.ts';
import { Client, Refusal } from '../../server/client.ts';
import { noAnswer } from '../../summaries/answer.ts';
import { type AnalysisOptions, analyzeFiles, withAnalysisOptions } from '../analysis.ts';
import { readJsonLines } from '../input.ts';
import { jsonOption, tokenOption, urlOption, wholeNumber, withExamples, wordsOption } from '../options.ts';
import { renderAnswer } from '../render/answer.ts';
import { print, printJsonLines, warn } from '../terminal.ts';

interface Options extends Omit<AnalysisOptions, 'method'> {
  method: AnswerMethod;
  words: number;
  top: number;
  queries?: string;
  json?: boolean;
  url?: string;
  token?: string;
}

const Asked = z.object({ productId: Id.or(z.int().transform(String)).optional(), query: Query });
type Asked = z.infer<typeof Asked>;

/** The same look-ups, of files or of a server. */
interface Source {
  products(): Promise<ProductCard[]>;
  answer(productId: string, query: string): Promise<Answer>;
}

export function define(command: Command): void {
  command
    .argument('[question]', 'in plain words; left out with --queries')
    .argument('[file...]', 'review files, or - for standard input')
    .option('--queries <file>', 'ask each line of a file of {"productId","query"}')
    .option('--top <n>', 'add this many of the best sentences as matches', wholeNumber(0), 0)
    .addOption(wordsOption())
    .addOption(
      new Option('--method <name>', 'how to answer').choices(ANSWER_METHODS).default(ANSWER_METHODS[0]),
    )
    .addOption(jsonOption())
    .addOption(urlOption())
    .addOption(tokenOption());
  withExamples(
    withAnalysisOptions(command),
    'ask "What do people dislike about the battery?" reviews.csv',
    'ask "How is the lid?" --url http://127.0.0.1:7420 --product kettle-2 --top 10',
    'ask --queries questions.jsonl reviews.csv --json',
  ).action(ask);
}

async function ask(first: string | undefined, rest: string[], options: Options): Promise<void> {
  const { queries, url, product } = options;
  const files = queries !== undefined && first !== undefined ? [first, ...rest] : rest;
  if (files.length > 0 === (url !== undefined)) {
    throw new UsageError('Give a question or --queries, then either review files or --url.');
  }
  if (queries === '-' && files.includes('-')) {
    throw new UsageError('Standard input cannot hold both the questions and the reviews. Put one in a file.');
  }
  const questions = queries === undefined ? [givenQuestion(first)] : await readQuestions(queries);
  const source = url === undefined ? await fromFiles(files, options) : fromServer(url, options);

  let everyProduct: string[] | undefined;
  for (const { productId = product, query } of questions) {
    if (product !== undefined && productId !== product) continue;
    if (productId === undefined) everyProduct ??= (await source.products()).map((card) => card.productId);
    for (const id of productId === undefined ? (everyProduct ?? []) : [productId]) {
      const answer = await source.answer(id, query).catch((error) => {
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
  return { type: 'answer', productId, ...noAnswer(query) };
}

async function fromFiles(files: string[], { method, words, top, ...options }: Options): Promise<Source> {
  const queries = await analyzeFiles(files, options);
  return {
    products: async () => (await queries.products()).items,
    answer: (id, query) => queries.answer(id, query, { method, words, top }),
  };
}

function fromServer(url: string, { token, method, words, top }: Options): Source {
  const client = new Client({ url, token });
  const settings = { method, words, top: Math.min(top, MOST_MATCHES) };
  return {
    products: () => client.all(['products'], Page(ProductCard)),
    answer: (id, q) => client.get(['products', id, 'answer'], Answer, { q, ...settings }),
  };
}
