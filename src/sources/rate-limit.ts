import { pause } from '../retry.ts';

/** Lets so many calls through in any stretch of that length. All the sources of one service share one. */
export class RateLimit {
  readonly #calls: number;
  readonly #withinMs: number;
  /** The times granted to the latest calls, some of which may lie ahead. */
  readonly #granted: number[] = [];

  constructor(calls: number, withinMs: number) {
    this.#calls = calls;
    this.#withinMs = withinMs;
  }

  /** Books a call, and says how long it must wait. */
  book(now: number): number {
    const oldest = this.#granted.length === this.#calls ? this.#granted.shift() : undefined;
    const time = Math.max(now, (oldest ?? -Infinity) + this.#withinMs);
    this.#granted.push(time);
    return time - now;
  }

  async wait(signal: AbortSignal): Promise<void> {
    const waitMs = this.book(performance.now());
    if (waitMs > 0) await pause(waitMs, signal);
  }
}
