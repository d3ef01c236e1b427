import { hash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { accept } from '../messages/incoming.ts';
import { RequestFailure } from '../messages/request-failure.ts';
import { isReview, type Review } from '../messages/review.ts';
import { DAY_MS } from '../trends/calendar.ts';
import { changedAt, Position } from './position.ts';
import type { Destination } from './source.ts';

/** A service's reviews of one product, newest first, a page at a time. */
export interface Listing {
  /** Names its position among its source's. */
  key: string;
  /** The first page's cursor is empty. The reviews have not passed the gate. */
  page(cursor: string, signal: AbortSignal): Promise<{ reviews: Record<string, unknown>[]; next?: string }>;
  /** How long after its time a review may appear, as when it waits for moderation. */
  lateMs: number;
  /** Where an edit does not move a review up, each poll also reads this many older pages, in rotation. */
  rereads?: number;
}

const SAVE_EVERY_MS = 5000;
const MOST_EMPTY_PAGES = 3;
/** Longer than a rotation through the older pages takes. */
const EDITS_WITHIN_MS = 30 * DAY_MS;

/**
 * Takes what is new in a listing: from its top until the reviews are known, then from wherever an earlier poll was
 * cut short. `labels` are the fields that all of its reviews share. Gives the position that it reached.
 */
export async function pollListing(
  listing: Listing,
  labels: object,
  destination: Destination,
): Promise<Position> {
  const poll = new Poll(listing, labels, destination, await destination.position(listing.key));
  try {
    const earlierGaps = [...poll.position.gaps];
    const stop = await poll.walk('', false);
    for (const gap of earlierGaps) poll.position.gaps.add(gap);
    for (const gap of earlierGaps) await poll.resume(gap);
    if (listing.rereads && stop) await poll.reread(stop, listing.rereads);
    return poll.position;
  } finally {
    await poll.save();
  }
}

class Poll {
  readonly position: Position;
  readonly #listing: Listing;
  readonly #labels: object;
  readonly #destination: Destination;
  #saved: unknown;
  #savedAt = performance.now();

  constructor(listing: Listing, labels: object, destination: Destination, stored: unknown) {
    this.position = new Position(stored);
    this.#listing = listing;
    this.#labels = labels;
    this.#destination = destination;
    this.#saved = stored;
  }

  /** Gives the next page's cursor if it stops before the end. Until a page is taken, its cursor is a gap. */
  async walk(start: string, isGap: boolean): Promise<string | undefined> {
    const { position } = this;
    const met = new Set<string>();
    let emptyPages = 0;
    for (let cursor = start; ; ) {
      const { reviews, ids, news, next } = await this.#take(cursor, (review) => position.isNew(review));
      const isRepeat = reviews.length > 0 && met.has(ids);
      emptyPages = ids === '' ? emptyPages + 1 : 0;
      met.add(ids).add(`at ${cursor}`);
      if (isGap || cursor !== '') position.gaps.delete(cursor);

      const oldest = Math.min(...reviews.map(changedAt));
      const reached = isGap ? position.floor : position.newest - this.#listing.lateMs;
      if (news === 0 && oldest <= Math.max(reached, position.floor)) return next;
      if (!next || isRepeat || met.has(`at ${next}`) || emptyPages > MOST_EMPTY_PAGES) {
        // An end that may be the service's fault is looked at once more, by the next poll.
        if (cursor !== start && (next || ids === '')) position.gaps.add(cursor);
        return undefined;
      }
      cursor = next;
      position.gaps.add(cursor);
      if (performance.now() - this.#savedAt > SAVE_EVERY_MS) await this.save();
    }
  }

  async resume(gap: string): Promise<void> {
    try {
      await this.walk(gap, true);
    } catch (error) {
      const hasExpired = error instanceof RequestFailure && [400, 404, 409, 410].includes(error.status ?? 0);
      if (!hasExpired || gap === '' || !this.position.gaps.delete(gap)) throw error;
      this.position.gaps.add('');
      await this.walk('', true);
    }
  }

  async reread(start: string, pages: number): Promise<void> {
    const { position } = this;
    const editsFrom = Math.min(position.floor, position.newest - EDITS_WITHIN_MS);
    const isEdit = (review: Review) => position.isNew(review, review.updatedAt ? editsFrom : position.floor);
    position.reread ??= start;
    for (let page = 0; page < pages && position.reread; page++) {
      position.reread = (await this.#take(position.reread, isEdit)).next;
    }
  }

  async save(): Promise<void> {
    const stored = JSON.parse(JSON.stringify(this.position.stored(this.#destination.remembers)));
    if (!isDeepStrictEqual(stored, this.#saved)) await this.#destination.move(this.#listing.key, stored);
    this.#saved = stored;
    this.#savedAt = performance.now();
  }

  async #take(cursor: string, isNew: (review: Review) => boolean) {
    const page = await this.#listing.page(cursor, this.#destination.signal);
    const reviews: Review[] = [];
    for (const fields of page.reviews) {
      const { submission, cause } = accept({ ...fields, ...this.#labels });
      if (!submission) this.#destination.skip(`review ${fields.id}: ${cause}`);
      else if (isReview(submission)) reviews.push(submission);
    }
    const news = reviews.filter(isNew);
    if (news.length > 0) await this.#destination.submit(news);
    for (const review of news) this.position.take(review);
    const ids =
      page.reviews.length === 0 ? '' : hash('sha1', JSON.stringify(page.reviews.map(({ id }) => id)));
    return { reviews, ids, news: news.length, next: page.next };
  }
}
