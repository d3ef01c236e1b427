import { causeOf, InputError } from '../../messages/errors.ts';
import { OwnershipLost } from '../../pipeline/ports.ts';
import { retry } from '../../retry.ts';
import type { Log } from './options.ts';

/** A new topic or a change of leader takes about this many tries, and is no outage. */
const QUIET_FAILURES = 5;

/** The tasks of one process that are failing, and being tried again. */
export class Outages {
  readonly #log: Log;
  readonly #causes = new Map<symbol, string>();

  constructor(log: Log) {
    this.#log = log;
  }

  get causes(): string[] {
    return [...new Set(this.#causes.values())];
  }

  /**
   * Tries again through an outage, until `signal` ends the effort and the last failure is thrown.
   * Errors that waiting cannot cure are thrown at once.
   */
  persist<Result>(
    task: string,
    attempt: (failures: number) => Promise<Result>,
    signal: AbortSignal,
  ): Promise<Result> {
    const effort = Symbol(task);
    return retry(attempt, {
      firstWaitMs: 50,
      longestWaitMs: 2000,
      signal,
      curable: (error) => !(error instanceof InputError || error instanceof OwnershipLost),
      onRetry: (error, { failures }) => {
        // Only the message is told: a Redis error object holds its command's arguments.
        const cause = causeOf(error);
        const quiet = failures <= QUIET_FAILURES;
        this.#log[quiet ? 'debug' : 'warn']({ cause, failures }, `Cannot ${task}; trying again`);
        if (!quiet) this.#causes.set(effort, `Cannot ${task}: ${cause}`);
      },
    }).finally(() => this.#causes.delete(effort));
  }
}
