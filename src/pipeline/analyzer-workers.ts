import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import type { Tinypool } from 'tinypool';
import { type AnalyzerOptions, analyzerName } from '../language/analyzer-options.ts';
import type { Analysis } from '../messages/opinions.ts';
import type { Review } from '../messages/review.ts';
import { unpackAnalysis } from '../store/packed-analysis.ts';
import type { Answer, Task } from './analyzer-worker.ts';

/** The next tasks are already there when a worker finishes one, however busy the calling thread is. */
const TASKS_PER_WORKER = 4;

/** Analyzers in other threads or processes, which start with the first task. */
export class AnalyzerWorkers {
  readonly count: number;
  readonly #options: AnalyzerOptions;
  #pool?: Promise<Tinypool>;
  #warm = false;
  #tasks = 0;

  constructor(count: number, options: AnalyzerOptions) {
    this.count = count;
    this.#options = options;
  }

  get started(): boolean {
    return this.#pool !== undefined;
  }

  /** Whether they have loaded their models, and one of them would take a task at once. */
  get haveRoom(): boolean {
    return this.#warm && this.#tasks < this.count * TASKS_PER_WORKER;
  }

  /** One task, for one worker. */
  async analyze(reviews: readonly Review[]): Promise<Analysis[]> {
    this.#pool ??= this.#start();
    this.#tasks++;
    try {
      const task: Task = { options: this.#options, reviews: JSON.stringify(reviews) };
      const answer: Answer = JSON.parse(await (await this.#pool).run(task));
      return answer.map(([packed, rest], index) =>
        Object.assign(rest, unpackAnalysis(packed, reviews[index])),
      );
    } finally {
      this.#tasks--;
    }
  }

  /** Has every worker load its model now, and fails if one cannot. */
  async warmUp(): Promise<void> {
    await Promise.all(Array.from({ length: this.count }, () => this.analyze([])));
    this.#warm = true;
  }

  async close(): Promise<void> {
    await (await this.#pool)?.destroy();
  }

  async #start(): Promise<Tinypool> {
    const { Tinypool } = await import('tinypool');
    const pool = new Tinypool({
      filename: pathToFileURL(createRequire(import.meta.url).resolve('#analyzer-worker')).href,
      // ONNX Runtime corrupts memory when two threads of one process load it.
      runtime: analyzerName(this.#options) === 'neural' ? 'child_process' : 'worker_threads',
      serialization: 'advanced',
      execArgv: [],
      env: process.env as Record<string, string>,
      minThreads: this.count,
      maxThreads: this.count,
      concurrentTasksPerWorker: TASKS_PER_WORKER,
    });
    // A worker that dies while idle is replaced; one that dies at work fails its tasks.
    return pool.on('error', () => {});
  }
}
