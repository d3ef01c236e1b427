import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { pathToFileURL } from 'node:url';
import { isMainThread } from 'node:worker_threads';
import type { Tinypool } from 'tinypool';
import type { Analyzer } from '../language/analyzer.ts';
import { type AnalyzerOptions, analyzerName, resolveOptions } from '../language/analyzer-options.ts';
import type { Analysis } from '../messages/opinions.ts';
import type { Review } from '../messages/review.ts';
import type { Task } from './analyzer-worker.ts';
import { charactersOf, sharesOf } from './shares.ts';

export interface PoolOptions extends AnalyzerOptions {
  threads?: number;
}

const DEFAULT_THREADS = Math.min(availableParallelism(), 8);
const TASK_CHARACTERS = 100_000;
/** The next tasks are already there when a worker finishes one, however busy the calling thread is. */
const TASKS_PER_WORKER = 3;
/** Less text than this is analysed sooner than workers would start. */
const SMALL_INPUT_CHARACTERS = 120_000;

/** How many batches a source should have under way to keep every thread fed. */
export const batchesInFlight = ({ threads }: { threads: number }) => threads * TASKS_PER_WORKER;

/** An analyzer that spreads its work over workers. */
export class AnalyzerPool implements Analyzer {
  readonly threads: number;
  readonly #options: AnalyzerOptions;
  /** Whether the calling thread is one of the threads. */
  readonly #helps: boolean;
  readonly #workerCount: number;
  #local?: Promise<Analyzer>;
  #workers?: Promise<Tinypool>;
  #characters = 0;
  /** How many more tasks the workers have room for. */
  #room = 0;

  /** A service's own thread must stay free to answer; a job's has nothing better to do than to help. */
  constructor(use: 'service' | 'job', { threads = DEFAULT_THREADS, analyzer, model, taxonomy }: PoolOptions) {
    this.threads = threads;
    this.#options = { analyzer, model, taxonomy };
    this.#helps = use === 'job' && isMainThread;
    this.#workerCount = this.#helps ? threads - 1 : threads;
  }

  async analyze(reviews: readonly Review[]): Promise<Analysis[]> {
    this.#characters += reviews.reduce((sum, review) => sum + charactersOf(review), 0);
    if (this.#helps && !this.#workers && this.#workerCount > 0 && this.#characters > SMALL_INPUT_CHARACTERS) {
      // Workers that cannot start are never given work, and the calling thread does it all.
      this.warmUp().catch(() => {});
    }
    const analyses = sharesOf(reviews, TASK_CHARACTERS).map((share) =>
      this.#helps && this.#room <= 0 ? this.#analyzeHere(share) : this.#analyzeOnWorker(share),
    );
    return (await Promise.all(analyses)).flat();
  }

  /** Has every worker load its model now, and fails if one cannot. */
  async warmUp(): Promise<void> {
    await Promise.all(Array.from({ length: this.#workerCount }, () => this.#analyzeOnWorker([])));
    this.#room += this.#workerCount * TASKS_PER_WORKER;
  }

  async close(): Promise<void> {
    await (await this.#workers)?.destroy();
  }

  async #analyzeHere(reviews: Review[]): Promise<Analysis[]> {
    this.#local ??= import('../language/analyzer.ts').then(({ loadAnalyzer }) => loadAnalyzer(this.#options));
    return (await this.#local).analyze(reviews);
  }

  async #analyzeOnWorker(reviews: Review[]): Promise<Analysis[]> {
    this.#workers ??= startWorkers(this.#workerCount, this.#options);
    this.#room--;
    try {
      return await (await this.#workers).run({ options: this.#options, reviews } satisfies Task);
    } finally {
      this.#room++;
    }
  }
}

async function startWorkers(count: number, options: AnalyzerOptions): Promise<Tinypool> {
  const { Tinypool } = await import('tinypool');
  const workers = new Tinypool({
    filename: pathToFileURL(createRequire(import.meta.url).resolve('#analyzer-worker')).href,
    // ONNX Runtime corrupts memory when two threads of one process load it.
    runtime: analyzerName(options) === 'neural' ? 'child_process' : 'worker_threads',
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
  if (options.analyzer || options.model || options.taxonomy) await resolveOptions(options);
  const analyzer = new AnalyzerPool('job', options);
  try {
    return await job(analyzer);
  } finally {
    await analyzer.close();
  }
}
