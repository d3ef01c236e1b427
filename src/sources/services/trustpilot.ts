/** Trustpilot's public API, which tells nothing private about a customer. */

import { z } from 'zod';
import { InputError } from '../../messages/errors.ts';
import { DAY_MS, dateAt } from '../../trends/calendar.ts';
import { type Listing, pollListing } from '../listing.ts';
import type { Position } from '../position.ts';
import { RateLimit } from '../rate-limit.ts';
import { request, type Service } from '../request.ts';
import { readSecret, SECRET_FIELDS } from '../secret.ts';
import { type Destination, every, Name, SERVICE_FIELDS } from '../source.ts';
import { type Labels, MINUTE_MS, sourceOf } from './common.ts';

const LIMIT = new RateLimit(800, 5 * MINUTE_MS);
const LAST_PAGE = 1000;
/** With an hourly poll, this keeps within a third of the calls that the lowest tier allows. */
const REREAD_PAGES = 5;
const BAD_KEY = "Check that its key is an application's API key, and that the account has API access.";

const Page = z.object({ reviews: z.array(z.looseObject({ id: z.string() })) });
const Deletions = z.object({
  reviews: z.array(z.object({ reviewId: z.string().nullish(), id: z.string().nullish() })).default([]),
  nextToken: z.string().nullish(),
});

export const trustpilot = z
  .strictObject({
    kind: z.literal('trustpilot'),
    ...SERVICE_FIELDS,
    ...SECRET_FIELDS,
    business: Name,
    every: every('1h'),
  })
  .transform((entry) => {
    const service: Service = {
      url: entry.url ?? 'https://api.trustpilot.com',
      limit: LIMIT,
      async credentials() {
        const apikey = await readSecret(entry, 'ASPECTRANK_TRUSTPILOT_KEY');
        if (/[^!-~]/.test(apikey)) throw new InputError('its key is not one line of letters and digits.');
        return { apikey };
      },
      advice: {
        401: BAD_KEY,
        403: BAD_KEY,
        404: "Check that business is a domain on Trustpilot, or its unit's id.",
      },
    };
    let unit = entry.business.includes('.') ? undefined : entry.business;
    return sourceOf(entry, entry.business, 'trustpilot', async (labels, destination) => {
      const find = { path: '/v1/business-units/find', query: { name: entry.business } };
      unit ??= (await request(service, find, z.object({ id: z.string() }), destination.signal)).id;
      const position = await pollListing(listingOf(service, unit), labels, destination);
      await pollDeletions(service, labels, position, destination);
    });
  });

function listingOf(service: Service, unit: string): Listing {
  return {
    key: 'reviews',
    lateMs: 0,
    rereads: REREAD_PAGES,
    async page(cursor, signal) {
      const page = Number(cursor || 1);
      const path = `/v1/business-units/${encodeURIComponent(unit)}/reviews`;
      const query = { page: String(page), perPage: '100', orderBy: 'createdat.desc' };
      const { reviews } = await request(service, { path, query }, Page, signal);
      return {
        reviews: reviews.map(({ id, stars, title, text, language, createdAt, updatedAt }) => ({
          id,
          rating: stars,
          title,
          text,
          language,
          createdAt,
          updatedAt,
        })),
        next: reviews.length > 0 && page < LAST_PAGE ? String(page + 1) : undefined,
      };
    },
  };
}

/** Trustpilot requires that its deleted reviews be deleted. It lists those of all businesses together, by day. */
async function pollDeletions(service: Service, labels: Labels, position: Position, destination: Destination) {
  const { productId, source } = labels;
  // The lists overlap by a day, for a deletion that is listed late.
  const from = dateAt(Date.now() - DAY_MS);
  const last = z
    .object({ from: z.string(), done: z.array(z.string()) })
    .optional()
    .parse(await destination.position('deletions'));
  const done = new Set(last?.done);
  const listed: string[] = [];
  const tokens = new Set<string | undefined>();
  for (let nextToken: string | undefined; last && !tokens.has(nextToken); ) {
    tokens.add(nextToken);
    const query = { startDate: last.from, limit: '1000', nextToken };
    const page = await request(
      service,
      { path: '/v1/reviews/deletions', query },
      Deletions,
      destination.signal,
    );
    const ids = page.reviews.flatMap(({ reviewId, id }) => reviewId ?? id ?? []);
    const held = new Set(await destination.held?.(productId, ids));
    const ours = ids.filter((id) => held.has(id) || position.has(id));
    const fresh = ours.filter((id) => !done.has(id));
    if (fresh.length > 0) {
      await destination.submit(fresh.map((id) => ({ type: 'review', productId, source, id, deleted: true })));
    }
    for (const id of fresh) done.add(id);
    listed.push(...ours);
    nextToken = page.nextToken ?? undefined;
  }
  await destination.move('deletions', { from, done: listed });
}
