import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { pathToFileURL } from 'node:url';
import { isMainThread } from 'node:worker_threads';
import type { Tinypool } from 'tinypool';
import type { Analyzer } from '../language/analyzer.ts';
import { type AnalyzerOptions, analyzerName, resolveOptions } from '../language/analyzer-options.ts';
import type { Analysis } from '../messages/opinions.ts';
import { type Review, textLength } from '../messages/review.ts';
import type { Task } from './analyzer-worker.ts';

export interface PoolOptions extends AnalyzerOptions {
  threads?: number;
}

const DEFAULT_THREADS = Math.min(availableParallelism(), 8);
const TASK_CHARACTERS = 50_000;
/** Less text than this is analysed sooner than workers would start. */
const SMALL_INPUT_CHARACTERS = 150_000;

/** An analyzer that spreads its work over workers. */
export class AnalyzerPool implements Analyzer {
  readonly threads: number;
  readonly #options: AnalyzerOptions;
  /** How much more text the calling thread may take on itself. */
  #allowance: number;
  #local?: Promise<Analyzer>;
  #workers?: Promise<Tinypool>;

  /** A service's own thread must stay free to answer; a job's has nothing better to do. */
  constructor(use: 'service' | 'job', { threads = DEFAULT_THREADS, analyzer, model, taxonomy }: PoolOptions) {
    this.threads = threads;
    this.#options = { analyzer, model, taxonomy };
    this.#allowance =
      use === 'service' || !isMainThread ? -1 : threads === 1 ? Infinity : SMALL_INPUT_CHARACTERS;
  }

  async analyze(reviews: readonly Review[]): Promise<Analysis[]> {
    this.#allowance -= reviews.reduce((sum, review) => sum + lengthOf(review), 0);
    if (this.#allowance >= 0) {
      this.#local ??= import('../language/analyzer.ts').then(({ loadAnalyzer }) =>
        loadAnalyzer(this.#options),
      );
      return (await this.#local).analyze(reviews);
    }
    this.#workers ??= this.#startWorkers();
    const workers = await this.#workers;
    const tasks = sharesOf(reviews).map((share): Task => ({ options: this.#options, reviews: share }));
    return (await Promise.all(tasks.map((task): Promise<Analysis[]> => workers.run(task)))).flat();
  }

  /** Has every worker load its model now, and fails if one cannot. */
  async warmUp(): Promise<void> {
    await Promise.all(Array.from({ length: this.threads }, () => this.analyze([])));
  }

  async close(): Promise<void> {
    await (await this.#workers)?.destroy();
  }

  async #startWorkers(): Promise<Tinypool> {
    const { Tinypool } = await import('tinypool');
    const workers = new Tinypool({
      filename: pathToFileURL(createRequire(import.meta.url).resolve('#analyzer-worker')).href,
      // ONNX Runtime corrupts memory when two threads of one process load it.
      runtime: analyzerName(this.#options) === 'neural' ? 'child_process' : 'worker_threads',
      execArgv: [],
      env: process.env as Record<string, string>,
      minThreads: this.threads,
      maxThreads: this.threads,
      // The next task is already there when a worker finishes one, however busy the calling thread is.
      concurrentTasksPerWorker: 2,
    });
    // A worker that dies while idle is replaced; one that dies at work fails its tasks.
    return workers.on('error', () => {});
  }
}

/** A review with no words still costs something. */
const lengthOf = (review: Review) => 50 + textLength(review);

function sharesOf(reviews: readonly Review[]): Review[][] {
  const shares: Review[][] = [[]];
  let characters = 0;
  for (const review of reviews) {
    if (characters >= TASK_CHARACTERS) {
      shares.push([]);
      characters = 0;
    }
    shares[shares.length - 1].push(review);
    characters += lengthOf(review);
  }
  return shares;
}

/** Runs a finite job with an analyzer whose options have been checked, and whose workers end with it. */
export async function withAnalyzer<Result>(
  options: PoolOptions,
  job: (analyzer: AnalyzerPool) => Promise<Result>,
): Promise<Result> {
  if (options.analyzer || options.model || options.taxonomy) await resolveOptions(options);
  const analyzer = new AnalyzerPool('job', options);
  try {
    return await job(analyzer);
  } finally {
    await analyzer.close();
  }
}
