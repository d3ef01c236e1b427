/** Apple's public feed: the latest 500 reviews of each country. */

import { z } from 'zod';
import { causeOf, InputError } from '../../messages/errors.ts';
import { RequestFailure } from '../../messages/request-failure.ts';
import { DAY_MS } from '../../trends/calendar.ts';
import { type Listing, pollListing } from '../listing.ts';
import { RateLimit } from '../rate-limit.ts';
import { request, type Service } from '../request.ts';
import { every, Name, SERVICE_FIELDS } from '../source.ts';
import { MINUTE_MS, sourceOf } from './common.ts';

const LAST_PAGE = 10;
/** Apple publishes no rate limit, so this is a cautious one. */
const LIMIT = new RateLimit(120, MINUTE_MS);

/** A list of one comes as its item, and an empty one not at all. */
const listOf = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((value) => [value ?? []].flat(), z.array(item));
const Label = z.object({ label: z.string().optional() }).optional();
const Feed = z.object({
  feed: z.object({
    entry: listOf(
      z.object({
        id: Label,
        title: Label,
        content: Label,
        updated: Label,
        'im:rating': Label,
        'im:version': Label,
      }),
    ),
    link: listOf(z.object({ attributes: z.object({ rel: z.string().optional() }).optional() })),
  }),
});

export const AppStoreApp = Name.transform((app) => app.replace(/^id/, '')).pipe(
  z.string().regex(/^\d+$/, "expected the number after /id in the app's App Store address"),
);

export const appStore = z
  .strictObject({
    kind: z.literal('app-store'),
    ...SERVICE_FIELDS,
    app: AppStoreApp,
    countries: z
      .array(
        z
          .string()
          .toLowerCase()
          .regex(/^[a-z]{2}$/, 'expected two letters, such as us'),
      )
      .min(1)
      .default(['us']),
    every: every('15m'),
  })
  .transform((entry) => {
    const advice = 'Check its app and countries.';
    const service = {
      url: entry.url ?? 'https://itunes.apple.com',
      limit: LIMIT,
      advice: { 400: advice, 404: advice },
    };
    return sourceOf(entry, entry.app, 'app-store', async (labels, destination) => {
      // A country in which the app is unknown, or whose feed is down, keeps no other from being read.
      const faults: string[] = [];
      for (const country of entry.countries) {
        await pollListing(listingOf(service, entry.app, country), labels, destination).catch((error) => {
          const stopsAll = error instanceof RequestFailure && (!error.status || error.retryAfterMs > 0);
          if (stopsAll || !(error instanceof InputError)) throw error;
          faults.push(`in ${country}, ${causeOf(error)}`);
        });
      }
      if (faults.length > 0) throw new InputError(faults.slice(0, 3).join(' '));
    });
  });

function listingOf(service: Service, app: string, country: string): Listing {
  return {
    key: country,
    lateMs: 2 * DAY_MS,
    async page(cursor, signal) {
      const page = Number(cursor || 1);
      const path = `/${country}/rss/customerreviews/page=${page}/id=${app}/sortby=mostrecent/json`;
      const { entry, link } = (await request(service, { path }, Feed, signal)).feed;
      if (page === 1 && entry.length === 0 && !link.some(({ attributes }) => attributes?.rel === 'self')) {
        throw new InputError(`the App Store has no app ${app}. Check its app and countries.`);
      }
      // A feed may begin with an entry about the app itself, which has no rating.
      const reviews = entry
        .filter((each) => each['im:rating'])
        .map((each) => ({
          id: each.id?.label,
          rating: Number(each['im:rating']?.label),
          title: each.title?.label,
          text: each.content?.label,
          version: each['im:version']?.label,
          updatedAt: each.updated?.label,
          attributes: { country: country.toUpperCase() },
        }));
      return { reviews, next: entry.length > 0 && page < LAST_PAGE ? String(page + 1) : undefined };
    },
  };
}
