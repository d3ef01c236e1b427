/**
 * When products are refreshed. A refresh has two parts: the ranking, and its details, which are the themes, summary,
 * trends and alerts. Products go in the order in which they began to wait. After each part a product rests from it,
 * for a multiple of what it cost. While many rankings wait they go out alone, and only ten products a second get
 * their details. During a backlog a refresh is soon outdated, so refreshing gets a twentieth of the time.
 */

const REST = { ranking: 2, details: 4, leastMs: 100, mostMs: 10_000 };
const MANY_RANKINGS = 32;
const DETAILS_EVERY_MS = 100;
const BACKLOG = { messages: 1500, lastsMs: 1000, pause: 19 };

/** One process's time for refreshing, which the schedules of its partitions share. */
export class RefreshBudget {
  staleRankings = 0;
  /** When a product may next get its details though many rankings wait. */
  detailsAt = 0;
  #backlogUntil = 0;
  #pausedUntil = 0;

  sawLag(messages: number, now: number): void {
    if (messages > BACKLOG.messages) this.#backlogUntil = now + BACKLOG.lastsMs;
  }

  endBacklog(): void {
    this.#backlogUntil = 0;
  }

  inBacklog(time: number): boolean {
    return time < this.#backlogUntil;
  }

  /** Whether a turn may begin. During a backlog, one partition at a time has one. */
  beginTurn(now: number): boolean {
    if (!this.inBacklog(now)) return true;
    if (now < this.#pausedUntil) return false;
    this.#pausedUntil = now + REST.leastMs;
    return true;
  }

  endTurn(began: number, now: number): void {
    if (!this.inBacklog(began)) return;
    // No input was read meanwhile, so a long turn is no sign that the backlog is over.
    this.#backlogUntil += now - began;
    this.#pausedUntil = Math.max(
      this.#pausedUntil,
      now + Math.min(BACKLOG.pause * (now - began), REST.mostMs),
    );
  }
}

type Part = 'ranking' | 'details';
export type Due = Record<Part, boolean>;

/** The products of one partition that wait for a refresh. */
export class Schedule {
  readonly #budget: RefreshBudget;
  /** Since when each ranking has been out of date, the longest first. */
  readonly #rankings = new Map<string, number>();
  /** All the products that wait, since none has current details without a current ranking. The longest first. */
  readonly #details = new Set<string>();
  /** Until when products rest, in the order of their last refresh. */
  readonly #rests = { ranking: new Map<string, number>(), details: new Map<string, number>() };

  constructor(budget: RefreshBudget) {
    this.#budget = budget;
  }

  changed(productId: string, now: number): void {
    this.#details.add(productId);
    if (this.#rankings.has(productId)) return;
    this.#rankings.set(productId, now);
    this.#budget.staleRankings++;
  }

  staleSince(productId: string): number | undefined {
    return this.#rankings.get(productId);
  }

  /** The next products to refresh, in order, each with the parts that are due. */
  due(most: number, now: number): Map<string, Due> {
    const rested = (part: Part, productId: string) => (this.#rests[part].get(productId) ?? now) <= now;
    const hasRoom = this.#budget.staleRankings <= MANY_RANKINGS;
    const due = new Map<string, Due>();
    const take = (productIds: Iterable<string>, upTo: number, mayDetail: boolean, needed: Part) => {
      for (const productId of productIds) {
        if (due.size >= upTo) return;
        const parts = {
          ranking: this.#rankings.has(productId) && rested('ranking', productId),
          details: mayDetail && rested('details', productId),
        };
        if (parts[needed] && !due.has(productId)) due.set(productId, parts);
      }
    };
    if (!hasRoom && now >= this.#budget.detailsAt) {
      take(this.#details, 1, true, 'details');
      if (due.size > 0) this.#budget.detailsAt = now + DETAILS_EVERY_MS;
    }
    take(this.#rankings.keys(), most, hasRoom, 'ranking');
    if (hasRoom) take(this.#details, most, true, 'details');
    return due;
  }

  done(productId: string, part: Part, costMs: number, now: number): void {
    if (part === 'details') this.#details.delete(productId);
    else if (this.#rankings.delete(productId)) this.#budget.staleRankings--;

    // A backlog's refresh has been paid for by a pause, and its cost says nothing of the next one's.
    const restMs = this.#budget.inBacklog(now - costMs) ? 0 : REST[part] * costMs;
    const rests = this.#rests[part];
    rests.delete(productId);
    rests.set(productId, now + Math.min(Math.max(restMs, REST.leastMs), REST.mostMs));
    for (const [each, until] of rests) {
      if (until > now) break;
      rests.delete(each);
    }
  }

  /** Makes a product due at once, since a person waits to see an edit of its taxonomy. */
  endRest(productId: string): void {
    for (const rests of Object.values(this.#rests)) rests.delete(productId);
  }

  /** For details that must be looked at again although no review changes. */
  again(productId: string): void {
    this.#details.add(productId);
  }

  close(): void {
    this.#budget.staleRankings -= this.#rankings.size;
    this.#rankings.clear();
  }
}
