import { z } from 'zod';
import { InputError } from '../../messages/errors.ts';
import { type Listing, pollListing } from '../listing.ts';
import { RateLimit } from '../rate-limit.ts';
import { request } from '../request.ts';
import { every, Name, SERVICE_FIELDS } from '../source.ts';
import { fromUnixSeconds, MINUTE_MS, sourceOf } from './common.ts';

/** Valve publishes no rate limit, so this is a cautious one. */
const LIMIT = new RateLimit(150, 5 * MINUTE_MS);
/** The default order never ends, and the default filters hide reviews. */
const QUERY = {
  json: '1',
  filter: 'updated',
  language: 'all',
  purchase_type: 'all',
  filter_offtopic_activity: '0',
  num_per_page: '100',
};

const Page = z.object({
  success: z.coerce.number(),
  cursor: z.string().nullish(),
  reviews: z
    .array(
      z.looseObject({
        voted_up: z.boolean().optional(),
        timestamp_created: z.number().optional(),
        timestamp_updated: z.number().optional(),
      }),
    )
    .default([]),
});

export const steam = z
  .strictObject({
    kind: z.literal('steam'),
    ...SERVICE_FIELDS,
    app: Name.pipe(z.string().regex(/^\d+$/, "expected the number after /app/ in the game's store address")),
    every: every('15m'),
  })
  .transform((entry) => {
    const service = { url: entry.url ?? 'https://store.steampowered.com', limit: LIMIT, advice: {} };
    const listing: Listing = {
      key: 'reviews',
      lateMs: 0,
      async page(cursor, signal) {
        const query = { ...QUERY, cursor: cursor || '*' };
        const page = await request(service, { path: `/appreviews/${entry.app}`, query }, Page, signal);
        if (page.success !== 1)
          throw new InputError(`Steam gave no reviews of app ${entry.app}. Check its app.`);
        // A review's language is the one that its writer picked from a list, so the text's own is left to be detected.
        const reviews = page.reviews.map((review) => ({
          id: review.recommendationid,
          text: review.review,
          rating: review.voted_up === undefined ? undefined : Number(review.voted_up),
          ratingScale: { min: 0, max: 1 },
          createdAt: fromUnixSeconds(review.timestamp_created),
          updatedAt: fromUnixSeconds(review.timestamp_updated),
        }));
        return { reviews, next: page.cursor ?? undefined };
      },
    };
    return sourceOf(entry, entry.app, 'steam', (labels, to) => pollListing(listing, labels, to));
  });
