import { importPKCS8, SignJWT } from 'jose';
import { z } from 'zod';
import { InputError } from '../../messages/errors.ts';
import { DAY_MS } from '../../trends/calendar.ts';
import { type Listing, pollListing } from '../listing.ts';
import { RateLimit } from '../rate-limit.ts';
import { bearer, request, type Service } from '../request.ts';
import { readSecret, SECRET_FIELDS } from '../secret.ts';
import { every, Name, SERVICE_FIELDS } from '../source.ts';
import { AppStoreApp } from './app-store.ts';
import { MINUTE_MS, sourceOf } from './common.ts';

const LIMIT = new RateLimit(3000, 60 * MINUTE_MS);
/** Apple refuses a token that lasts over 20 minutes by its own clock. */
const TOKEN_SECONDS = 15 * 60;
const ADVICE = {
  401: 'Check that keyId, issuerId and the .p8 key are of one team key that has not been revoked.',
  403: 'Give the key a role that may read customer reviews, such as Customer Support.',
  404: "Check that app is the Apple ID of one of the team's apps.",
};

const Page = z.object({
  data: z.array(
    z.object({
      id: z.string(),
      attributes: z.looseObject({ territory: z.string().nullish() }).default({}),
    }),
  ),
  links: z.object({ next: z.url().nullish() }).optional(),
});

const Entry = z.strictObject({
  kind: z.literal('app-store-connect'),
  ...SERVICE_FIELDS,
  ...SECRET_FIELDS,
  app: AppStoreApp,
  keyId: Name,
  issuerId: Name,
  every: every('15m'),
});

export const appStoreConnect = Entry.transform((entry) => {
  const service: Service = {
    url: entry.url ?? 'https://api.appstoreconnect.apple.com',
    limit: LIMIT,
    credentials: bearer(() => signToken(entry)),
    advice: ADVICE,
  };
  const listing: Listing = {
    key: 'reviews',
    lateMs: 2 * DAY_MS,
    async page(cursor, signal) {
      const query = cursor
        ? Object.fromEntries(new URLSearchParams(cursor))
        : { limit: '200', sort: '-createdDate' };
      const path = `/v1/apps/${entry.app}/customerReviews`;
      const { data, links } = await request(service, { path, query }, Page, signal);
      const reviews = data.map(({ id, attributes: { rating, title, body, createdDate, territory } }) => ({
        id,
        rating,
        title,
        text: body,
        createdAt: createdDate,
        attributes: { country: territory },
      }));
      // Only the link's query is followed, so that the token goes nowhere else.
      return { reviews, next: links?.next ? new URL(links.next).search : undefined };
    },
  };
  return sourceOf(entry, entry.app, 'app-store', (labels, to) => pollListing(listing, labels, to));
});

async function signToken(entry: z.infer<typeof Entry>) {
  const secret = await readSecret(entry, 'ASPECTRANK_APP_STORE_CONNECT_KEY');
  const key = await importPKCS8(secret, 'ES256').catch(() => {
    throw new InputError('its key is not the whole .p8 file that App Store Connect gave.');
  });
  const token = await new SignJWT()
    .setProtectedHeader({ alg: 'ES256', kid: entry.keyId, typ: 'JWT' })
    .setIssuer(entry.issuerId)
    .setAudience('appstoreconnect-v1')
    .setIssuedAt()
    .setExpirationTime(`${TOKEN_SECONDS}s`)
    .sign(key);
  return { token, lastsSeconds: TOKEN_SECONDS };
}
