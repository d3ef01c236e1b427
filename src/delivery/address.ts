import type { Logger } from 'pino';
import { RequestFailure } from '../messages/request-failure.ts';
import { type Backoff, pause, waitAfter } from '../retry.ts';

export const BACKOFF: Backoff = { firstWaitMs: 1000, longestWaitMs: 10 * 60_000 };
const GONE = 410;
const TOO_MANY_REQUESTS = 429;

/** A receiver, as all partitions of a process share it: one request at a time, and none while it asks for none. */
export class Address {
  readonly url: string;
  readonly log: Logger;
  /** It has answered 410. */
  gone = false;
  #underWay?: Promise<void>;
  #pausedUntil = 0;
  #refusals = 0;

  constructor(url: string, log: Logger) {
    this.url = url;
    this.log = log;
  }

  /** Makes the request when its turn comes. `stopping` ends the wait, and never a request that is under way. */
  async inTurn(request: () => Promise<void>, stopping: AbortSignal): Promise<void> {
    while (!stopping.aborted && (this.#underWay || Date.now() < this.#pausedUntil)) {
      await (this.#underWay ?? pause(this.#pausedUntil - Date.now(), stopping));
    }
    if (stopping.aborted) throw new RequestFailure('stopping');
    if (this.gone) throw new RequestFailure(`status ${GONE}`);
    const answered = request();
    this.#underWay = answered.then(
      () => this.#noteAnswer(),
      (error) => this.#noteAnswer(error),
    );
    return answered;
  }

  #noteAnswer(failure?: Partial<RequestFailure>): void {
    this.#underWay = undefined;
    if (!failure) this.#refusals = 0;
    else if (failure.status === GONE) this.gone = true;
    else if (failure.status === TOO_MANY_REQUESTS || failure.retryAfterMs) {
      this.#pausedUntil = Date.now() + waitAfter(failure, ++this.#refusals, BACKOFF);
    }
  }
}
