import { setTimeout } from 'node:timers/promises';

export interface Backoff {
  firstWaitMs: number;
  longestWaitMs: number;
}

export interface RetryPolicy extends Backoff {
  /** Ends the effort. The first attempt is always made. */
  signal?: AbortSignal;
  /** Whether another attempt may go better. By default it always may. */
  curable?(error: unknown, failures: number): boolean;
  onRetry?(error: unknown, retry: { failures: number; waitMs: number }): void;
}

const LONGEST_RETRY_AFTER_MS = 86_400_000;

/**
 * Makes attempts until one succeeds, waiting twice as long after each failure, or for an error's `retryAfterMs`
 * if that is longer. When it gives up, it throws the last failure.
 */
export async function retry<Result>(
  attempt: (failures: number) => Promise<Result>,
  policy: RetryPolicy,
): Promise<Result> {
  const { signal, curable = () => true, onRetry } = policy;
  for (let failures = 1; ; failures++) {
    try {
      return await attempt(failures - 1);
    } catch (error) {
      if (signal?.aborted || !curable(error, failures)) throw error;
      const waitMs = waitAfter(error, failures, policy);
      onRetry?.(error, { failures, waitMs });
      await pause(waitMs, signal);
      if (signal?.aborted) throw error;
    }
  }
}

export function waitAfter(error: unknown, failures: number, { firstWaitMs, longestWaitMs }: Backoff): number {
  const askedMs = (error as { retryAfterMs?: number } | undefined)?.retryAfterMs ?? 0;
  return Math.max(Math.min(firstWaitMs * 2 ** (failures - 1), longestWaitMs), askedMs);
}

/** The wait that a `Retry-After` header asks for, in seconds or as a date, up to a day. Without one it is 0. */
export function retryAfterMs(headers: Headers): number {
  const value = headers.get('retry-after') ?? '';
  const asked = Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * 1000;
  return asked > 0 ? Math.min(asked, LONGEST_RETRY_AFTER_MS) : 0;
}

/** Waits, but no longer than until `signal`. */
export function pause(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return setTimeout(milliseconds, undefined, { signal }).catch(() => {});
}
