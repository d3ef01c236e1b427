import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { isMainThread } from 'node:worker_threads';
import type { Tinypool } from 'tinypool';
import { takingTurns } from '../in-turn.ts';
import type { Analyzer } from '../language/analyzer.ts';
import { type AnalyzerOptions, analyzerName, resolveOptions } from '../language/analyzer-options.ts';
import { UsageError } from '../messages/errors.ts';
import type { Analysis } from '../messages/opinions.ts';
import type { Review } from '../messages/review.ts';
import { unpackAnalysis } from '../store/packed-analysis.ts';
import type { Answer, Task } from './analyzer-worker.ts';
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
/** The next tasks are already there when a worker finishes one, however busy the calling thread is. */
const TASKS_PER_WORKER = 4;
/** A worker's answer takes this many turns of the event loop to arrive and be followed by its next task. */
const TURNS_PER_EXCHANGE = 3;

/** An analyzer that spreads its work over threads. Its workers start when they are first needed. */
export class AnalyzerPool implements Analyzer {
  /** How many batches a source should have under way to keep every thread fed. */
  readonly batchesInFlight: number;
  readonly #options: AnalyzerOptions;
  /** Whether the calling thread is one of the threads. */
  readonly #helps: boolean;
  readonly #workerCount: number;
  readonly #inTurn = takingTurns();
  #workers?: Promise<Tinypool>;
  #local?: Promise<Analyzer>;
  /** How many more tasks the workers would take at once: none until they have loaded their models. */
  #room = 0;
  #characters = 0;
  #closed = false;

  /** A service's own thread must stay free to answer; a job's has nothing better to do than to help. */
  constructor(use: 'service' | 'job', { threads = DEFAULT_THREADS, analyzer, model }: PoolOptions) {
    if (!Number.isInteger(threads) || threads < 1)
      throw new UsageError('threads: expected a whole number from 1');
    this.batchesInFlight = threads * BATCHES_PER_THREAD[use];
    this.#options = { analyzer, model };
    this.#helps = use === 'job' && isMainThread;
    this.#workerCount = this.#helps ? threads - 1 : threads;
  }

  async analyze(reviews: readonly Review[]): Promise<Analysis[]> {
    const analyses = sharesOf(reviews, TASK_CHARACTERS).map((share) =>
      this.#helps ? this.#inWorkerOrHere(share) : this.#inWorker(share),
    );
    return (await Promise.all(analyses)).flat();
  }

  /** Has every worker load its model now, and fails if one cannot. */
  async warmUp(): Promise<void> {
    await Promise.all(Array.from({ length: this.#workerCount }, () => this.#inWorker([])));
    this.#room += this.#workerCount * TASKS_PER_WORKER;
  }

  /** Work that is not done fails. */
  async close(): Promise<void> {
    this.#closed = true;
    await (await this.#workers)?.destroy();
  }

  /** Tasks are handed out in order. The calling thread takes one only if no worker has room for it. */
  async #inWorkerOrHere(reviews: Review[]): Promise<Analysis[]> {
    this.#characters += reviews.reduce((sum, review) => sum + charactersOf(review), 0);
    // Workers that cannot start never have room, and the calling thread does it all.
    if (!this.#workers && this.#characters > SMALL_INPUT_CHARACTERS) this.warmUp().catch(() => {});
    // The answer is wrapped, so that the next task's turn does not wait for a worker.
    const { analyses } = await this.#inTurn(async () => {
      for (let turn = 0; this.#workers && this.#room <= 0 && turn < TURNS_PER_EXCHANGE; turn++)
        await setImmediate();
      return { analyses: this.#room > 0 ? this.#inWorker(reviews) : await this.#here(reviews) };
    });
    return analyses;
  }

  async #here(reviews: Review[]): Promise<Analysis[]> {
    this.#checkOpen();
    this.#local ??= import('../language/analyzer.ts').then(({ loadAnalyzer }) => loadAnalyzer(this.#options));
    return (await this.#local).analyze(reviews);
  }

  async #inWorker(reviews: Review[]): Promise<Analysis[]> {
    this.#checkOpen();
    this.#workers ??= startWorkers(this.#workerCount, this.#options);
    const task: Task = { options: this.#options, reviews: JSON.stringify(reviews) };
    this.#room--;
    const answer: Answer = JSON.parse(await (await this.#workers).run(task).finally(() => this.#room++));
    return answer.map(([packed, rest], index) => Object.assign(rest, unpackAnalysis(packed, reviews[index])));
  }

  #checkOpen(): void {
    if (this.#closed) throw new Error('the analyzer is closed');
  }
}

async function startWorkers(count: number, options: AnalyzerOptions): Promise<Tinypool> {
  const { Tinypool } = await import('tinypool');
  const workers = new Tinypool({
    filename: createRequire(import.meta.url).resolve('#analyzer-worker'),
    // ONNX Runtime corrupts memory when two threads of one process load it.
    runtime: analyzerName(options) === 'neural' ? 'child_process' : 'worker_threads',
    serialization: 'advanced',
    execArgv: [],
    env: process.env as Record<string, string>,
    minThreads: count,
    maxThreads: count,
    concurrentTasksPerWorker: TASKS_PER_WORKER,
  });
  // A worker that dies while idle is replaced; one that dies at work fails its tasks.
  return workers.on('error', () => {});
}

/** Runs a finite job with an analyzer whose options have been checked, and whose workers end with it. */
export async function withAnalyzer<Result>(
  options: PoolOptions,
  job: (analyzer: AnalyzerPool) => Promise<Result>,
): Promise<Result> {
  await resolveOptions(options);
  const analyzer = new AnalyzerPool('job', options);
  try {
    return await job(analyzer);
  } finally {
    await analyzer.close();
  }
}
