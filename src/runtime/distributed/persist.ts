import { setTimeout } from 'node:timers/promises';
import { causeOf, InputError } from '../../messages/errors.ts';
import { OwnershipLost } from '../../pipeline/ports.ts';
import type { Log } from './options.ts';

const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 2000;
/** A new topic or a change of leader takes about this many tries, and is no cause for a warning. */
const QUIET_FAILURES = 5;

/** Waits, but no longer than until `signal`. */
export function pause(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return setTimeout(milliseconds, undefined, { signal }).catch(() => {});
}

/**
 * Tries again through an outage, until `signal` ends the effort and the last failure is thrown.
 * Errors that waiting cannot cure are thrown at once.
 */
export async function persist<Result>(
  task: string,
  attempt: (failures: number) => Promise<Result>,
  signal: AbortSignal,
  log: Log,
): Promise<Result> {
  for (let failures = 0; ; failures++) {
    try {
      return await attempt(failures);
    } catch (error) {
      if (signal.aborted || error instanceof InputError || error instanceof OwnershipLost) throw error;
      // Only the message is logged: a Redis error object holds its command's arguments.
      log[failures < QUIET_FAILURES ? 'debug' : 'warn'](
        { cause: causeOf(error), failures: failures + 1 },
        `Cannot ${task}; trying again`,
      );
      await pause(Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS), signal);
    }
  }
}
