import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import type { Piscina } from 'piscina';
import type { Analyzer } from '../language/analyzer.ts';
import { type AnalyzerOptions, analyzerFingerprint } from '../language/analyzer-options.ts';
import type { Analysis } from '../messages/opinions.ts';
import { type Review, TEXT_FIELDS } from '../messages/review.ts';

export interface PoolOptions extends AnalyzerOptions {
  threads?: number;
}

const DEFAULT_THREADS = Math.min(availableParallelism(), 8);
const TASK_CHARACTERS = 50_000;
/** Less text than this is analysed sooner than threads would start. */
const SMALL_INPUT_CHARACTERS = 150_000;

/** An analyzer that spreads its work over threads. */
export class AnalyzerPool implements Analyzer {
  readonly threads: number;
  readonly #options: AnalyzerOptions;
  /** How much more text the calling thread may take on itself. */
  #allowance: number;
  #local?: Promise<Analyzer>;
  #workers?: Promise<Piscina<Review[], Analysis[]>>;

  /** A service's own thread must stay free to answer; a job's has nothing better to do. */
  constructor(use: 'service' | 'job', { threads = DEFAULT_THREADS, analyzer, model, taxonomy }: PoolOptions) {
    this.threads = threads;
    this.#options = { analyzer, model, taxonomy };
    this.#allowance = use === 'service' ? -1 : threads === 1 ? Infinity : SMALL_INPUT_CHARACTERS;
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
    return (await Promise.all(tasksOf(reviews).map((task) => workers.run(task)))).flat();
  }

  /** Lets running tasks finish: ending a thread in the middle of inference aborts the process. */
  async close(): Promise<void> {
    await (await this.#workers)?.close({ force: true });
  }

  async #startWorkers(): Promise<Piscina<Review[], Analysis[]>> {
    const { Piscina } = await import('piscina');
    return new Piscina({
      filename: createRequire(import.meta.url).resolve('#analyzer-thread'),
      workerData: this.#options,
      minThreads: this.threads,
      maxThreads: this.threads,
      // The next task is already there when a thread finishes one, however busy the calling thread is.
      concurrentTasksPerWorker: 2,
      recordTiming: false,
    });
  }
}

function lengthOf(review: Review): number {
  return TEXT_FIELDS.reduce((sum, field) => sum + (review[field]?.length ?? 0), 50);
}

function tasksOf(reviews: readonly Review[]): Review[][] {
  const tasks: Review[][] = [[]];
  let characters = 0;
  for (const review of reviews) {
    if (characters >= TASK_CHARACTERS) {
      tasks.push([]);
      characters = 0;
    }
    tasks[tasks.length - 1].push(review);
    characters += lengthOf(review);
  }
  return tasks;
}

/** Runs a finite job with an analyzer whose options have been checked, and whose threads end with it. */
export async function withAnalyzer<Result>(
  options: PoolOptions,
  job: (analyzer: AnalyzerPool) => Promise<Result>,
): Promise<Result> {
  if (options.analyzer || options.model || options.taxonomy) await analyzerFingerprint(options);
  const analyzer = new AnalyzerPool('job', options);
  try {
    return await job(analyzer);
  } finally {
    await analyzer.close();
  }
}
