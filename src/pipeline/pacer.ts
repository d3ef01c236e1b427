import { Lobby } from './lobby.ts';

/** More messages than this on their way mean that the pipeline is behind. */
export const BEHIND_MESSAGES = 1500;
const BEHIND_LASTS_MS = 1000;
/** Milliseconds of rest for each one spent refreshing, while behind. */
const BEHIND_REST = 19;
const BEHIND_MIN_REST_MS = 100;
const BEHIND_MAX_REST_MS = 15_000;
const PRODUCTS_PER_TURN = 64;
const BEHIND_PRODUCTS_PER_TURN = 4;
const LATE_MS = 150;
/** Fewer products than this are all refreshed in a moment, details included. */
const HURRY_FROM_WAITING = 64;
const HURRY_LASTS_MS = 200;
/** Milliseconds from the start of one millisecond of details to the next, in a hurry. */
const DETAILS_REST = 8;
const DETAILS_CREDIT_MS = 30;
const PRODUCT_MIN_REST_MS = 100;
const PRODUCT_REST = 2;
const PRODUCT_MAX_REST_MS = 10_000;

/**
 * Shares one process's time between taking reviews in and refreshing products. While a backlog lasts,
 * a refresh is soon outdated, so refreshing gets a twentieth of the time. In a _hurry_, when
 * many rankings are late, their details get an eighth.
 */
export class Pacer {
  readonly lobby = new Lobby();
  /** The products that are owed a refresh, in all partitions. */
  waiting = 0;
  #behindUntil = 0;
  #restsUntil = 0;
  #hurriesUntil = 0;
  #detailsRestUntil = 0;

  sawLag(messages: number, now: number): void {
    if (messages > BEHIND_MESSAGES) this.#behindUntil = now + BEHIND_LASTS_MS;
  }

  mayRefresh(now: number): boolean {
    return now >= this.#behindUntil || now >= this.#restsUntil;
  }

  /** How many products a partition may refresh now. In a backlog, one partition at a time gets a few. */
  takeTurn(now: number): number {
    if (!this.mayRefresh(now)) return 0;
    if (now >= this.#behindUntil) return PRODUCTS_PER_TURN;
    this.#restsUntil = now + BEHIND_MIN_REST_MS;
    return BEHIND_PRODUCTS_PER_TURN;
  }

  /** Notes that a ranking which fell due at `since` is being made. */
  sawRanking(since: number, now: number): void {
    const late = now - since > LATE_MS && !this.isFromBacklog(since);
    // A hurry that ended as soon as rankings were on time would only make the next ones late.
    const hurry = (late || this.hurries(now)) && this.waiting >= HURRY_FROM_WAITING;
    if (hurry) this.#hurriesUntil = now + HURRY_LASTS_MS;
  }

  /** Such a ranking is late whatever is done, and whoever waits for a backlog wants all of its results. */
  isFromBacklog(since: number): boolean {
    return since <= this.#behindUntil;
  }

  /** Whether rankings go out ahead of their details. */
  hurries(now: number): boolean {
    return now < this.#hurriesUntil;
  }

  hasTimeForDetails(now: number): boolean {
    return now >= this.#detailsRestUntil;
  }

  spentOnDetails(milliseconds: number, now: number): void {
    const restsFrom = Math.max(this.#detailsRestUntil, now - DETAILS_CREDIT_MS);
    this.#detailsRestUntil = this.hurries(now) ? restsFrom + milliseconds * DETAILS_REST : 0;
  }

  spent(milliseconds: number, now: number): void {
    const restsUntil = Math.max(now, this.#restsUntil) + milliseconds * BEHIND_REST;
    // No lag is seen during a refresh, so a long one would otherwise seem to have outlasted the backlog.
    const wasBehind = now - milliseconds < this.#behindUntil;
    this.#restsUntil = wasBehind ? Math.min(restsUntil, now + BEHIND_MAX_REST_MS) : now;
  }
}

/** A hot product rests in proportion to its cost, so that it cannot take the time of the others. */
export function restAfter(refreshMs: number): number {
  return Math.min(Math.max(refreshMs * PRODUCT_REST, PRODUCT_MIN_REST_MS), PRODUCT_MAX_REST_MS);
}
