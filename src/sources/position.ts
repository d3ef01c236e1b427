import { hash } from 'node:crypto';
import { z } from 'zod';
import type { Review } from '../messages/review.ts';

const Stored = z.object({
  /** Everything that changed at or before this time has been taken. */
  floor: z.number(),
  /** The latest reviews that were taken: id, time of change, and a hash of the content. */
  known: z.array(z.tuple([z.string(), z.number(), z.string()])),
  /** The latest time of a review that was taken and is no longer among the known. */
  forgotten: z.number(),
  /** The cursors at which walks were cut short. */
  gaps: z.array(z.string()),
  /** Where the search for edits of old reviews goes on. */
  reread: z.string().optional(),
});
type Stored = z.infer<typeof Stored>;

const START: Stored = { floor: -1, known: [], forgotten: -1, gaps: [] };

export const changedAt = ({ createdAt, updatedAt }: Review) => Date.parse(updatedAt ?? createdAt ?? '') || 0;

/** A reply or a vote changes none of these. */
const hashOf = ({ rating, title, text }: Review) =>
  hash('sha1', JSON.stringify([rating, title, text]), 'base64url').slice(0, 8);

/** How much of one listing has been taken, in a size that does not grow with the listing. */
export class Position {
  readonly gaps: Set<string>;
  /** The latest time of change, as the poll began. */
  readonly newest: number;
  floor: number;
  reread?: string;
  readonly #known: Map<string, [time: number, hash: string]>;
  #forgotten: number;

  constructor(stored: unknown) {
    const { floor, known, forgotten, gaps, reread } = Stored.catch(START).parse(stored);
    this.floor = floor;
    this.gaps = new Set(gaps);
    this.reread = reread;
    this.#known = new Map(known.map(([id, ...rest]) => [id, rest]));
    this.#forgotten = forgotten;
    this.newest = known.reduce((latest, [, time]) => Math.max(latest, time), floor);
  }

  has(id: string): boolean {
    return this.#known.has(id);
  }

  isNew(review: Review, floor = this.floor): boolean {
    const [time, content] = this.#known.get(review.id) ?? [];
    if (time === undefined) return changedAt(review) > floor;
    return content !== hashOf(review);
  }

  take(review: Review): void {
    this.#known.set(review.id, [changedAt(review), hashOf(review)]);
  }

  /** Forgets all but the latest so many. What is older is covered by the floor, once no gap is left. */
  stored(remembers: number): Stored {
    const known = Array.from(this.#known, ([id, rest]): Stored['known'][number] => [id, ...rest]);
    for (const [id, time] of known.sort((a, b) => b[1] - a[1]).splice(remembers)) {
      this.#known.delete(id);
      this.#forgotten = Math.max(this.#forgotten, time);
    }
    if (this.gaps.size === 0) this.floor = this.#forgotten;
    return {
      floor: this.floor,
      known,
      forgotten: this.#forgotten,
      gaps: [...this.gaps],
      reread: this.reread,
    };
  }
}
