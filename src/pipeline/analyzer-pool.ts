import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { isMainThread } from 'node:worker_threads';
import type { Analyzer } from '../language/analyzer.ts';
import { type AnalyzerOptions, resolveOptions } from '../language/analyzer-options.ts';
import { UsageError } from '../messages/errors.ts';
import type { Analysis } from '../messages/opinions.ts';
import type { Review } from '../messages/review.ts';
import { AnalyzerWorkers } from './analyzer-workers.ts';
import { charactersOf, sharesOf } from './shares.ts';

export interface PoolOptions extends AnalyzerOptions {
  threads?: number;
}

const DEFAULT_THREADS = Math.min(availableParallelism(), 8);
const TASK_CHARACTERS = 100_000;
/** Less text than this is analysed sooner than workers would start. */
const SMALL_INPUT_CHARACTERS = 120_000;
/** A job's batches leave in order, so the calling thread needs many to go on with while a worker holds the oldest. */
const BATCHES_PER_THREAD = { service: 3, job: 12 };
/** A worker's answer takes this many turns of the event loop to arrive and be followed by its next task. */
const TURNS_PER_EXCHANGE = 3;

/** Has the given analyzer do it, and resolves when it is over, however it went. */
type WaitingTask = (analyzer: Analyzer) => Promise<void>;

/** An analyzer that spreads its work over threads. */
export class AnalyzerPool implements Analyzer {
  /** How many batches a source should have under way to keep every thread fed. */
  readonly batchesInFlight: number;
  readonly #options: AnalyzerOptions;
  /** Whether the calling thread is one of the threads. */
  readonly #helps: boolean;
  readonly #workers: AnalyzerWorkers;
  readonly #waiting: WaitingTask[] = [];
  #local?: Promise<Analyzer>;
  #helping = false;
  #closed = false;
  #characters = 0;

  /** A service's own thread must stay free to answer; a job's has nothing better to do than to help. */
  constructor(use: 'service' | 'job', { threads = DEFAULT_THREADS, analyzer, model }: PoolOptions) {
    if (!Number.isInteger(threads) || threads < 1)
      throw new UsageError('threads: expected a whole number from 1');
    this.batchesInFlight = threads * BATCHES_PER_THREAD[use];
    this.#options = { analyzer, model };
    this.#helps = use === 'job' && isMainThread;
    this.#workers = new AnalyzerWorkers(this.#helps ? threads - 1 : threads, this.#options);
  }

  async analyze(reviews: readonly Review[]): Promise<Analysis[]> {
    if (this.#closed) throw new Error('the analyzer is closed');
    const analyses = sharesOf(reviews, TASK_CHARACTERS).map((share) =>
      this.#helps ? this.#enqueue(share) : this.#workers.analyze(share),
    );
    return (await Promise.all(analyses)).flat();
  }

  warmUp(): Promise<void> {
    return this.#workers.warmUp();
  }

  /** Work that has not begun is dropped. */
  close(): Promise<void> {
    this.#closed = true;
    this.#waiting.length = 0;
    return this.#workers.close();
  }

  #enqueue(share: Review[]): Promise<Analysis[]> {
    this.#characters += share.reduce((sum, review) => sum + charactersOf(review), 0);
    if (!this.#workers.started && this.#characters > SMALL_INPUT_CHARACTERS) {
      // Workers that cannot start are never given work, and the calling thread does it all.
      this.warmUp().catch(() => {});
    }
    return new Promise((resolve, reject) => {
      this.#waiting.push((analyzer) => analyzer.analyze(share).then(resolve, reject));
      this.#feedWorkers();
      if (!this.#helping) void this.#help();
    });
  }

  #feedWorkers(): void {
    while (this.#workers.haveRoom && this.#waiting.length > 0) {
      void this.#waiting
        .shift()?.(this.#workers)
        .then(() => this.#feedWorkers());
    }
  }

  /** Takes the tasks that no worker has room for, one at a time, and attends to the workers in between. */
  async #help(): Promise<void> {
    this.#helping = true;
    while (this.#waiting.length > 0) {
      for (let turn = 0; this.#workers.started && turn < TURNS_PER_EXCHANGE; turn++) await setImmediate();
      this.#feedWorkers();
      await this.#waiting.shift()?.({ analyze: (reviews) => this.#analyzeHere(reviews) });
    }
    this.#helping = false;
  }

  async #analyzeHere(reviews: readonly Review[]): Promise<Analysis[]> {
    this.#local ??= import('../language/analyzer.ts').then(({ loadAnalyzer }) => loadAnalyzer(this.#options));
    return (await this.#local).analyze(reviews);
  }
}

/** Runs a finite job with an analyzer whose options have been checked, and whose workers end with it. */
export async function withAnalyzer<Result>(
  options: PoolOptions,
  job: (analyzer: AnalyzerPool) => Promise<Result>,
): Promise<Result> {
  if (options.analyzer || options.model) await resolveOptions(options);
  const analyzer = new AnalyzerPool('job', options);
  try {
    return await job(analyzer);
  } finally {
    await analyzer.close();
  }
}
