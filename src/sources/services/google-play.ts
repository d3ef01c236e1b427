/** Google Play's developer API: the reviews with text that were written or changed in the last week. */

import { importPKCS8, SignJWT } from 'jose';
import { z } from 'zod';
import { InputError } from '../../messages/errors.ts';
import { parseJson } from '../../messages/json.ts';
import { DAY_MS } from '../../trends/calendar.ts';
import { type Listing, pollListing } from '../listing.ts';
import { RateLimit } from '../rate-limit.ts';
import { bearer, request, type Service } from '../request.ts';
import { readSecret, SECRET_FIELDS } from '../secret.ts';
import { every, SERVICE_FIELDS } from '../source.ts';
import { fromUnixSeconds, MINUTE_MS, sourceOf } from './common.ts';

const LIMIT = new RateLimit(200, 60 * MINUTE_MS);
const OAUTH = 'https://oauth2.googleapis.com';
const BAD_KEY =
  "Check that the service account's key has not been deleted, and that this machine's clock is right.";
const NO_ACCESS =
  'Enable the Google Play Android Developer API, and give the service account "Reply to reviews" in the Play Console.';

const Account = z.object({ client_email: z.string(), private_key: z.string() });
const Grant = z.object({ access_token: z.string(), expires_in: z.coerce.number().default(3600) });
const UserComment = z.looseObject({
  text: z.string().default(''),
  lastModified: z.object({ seconds: z.coerce.number() }).optional(),
  device: z.string().optional(),
  androidOsVersion: z.number().optional(),
});
const Page = z.object({
  reviews: z
    .array(
      z.object({
        reviewId: z.string(),
        comments: z.array(z.object({ userComment: UserComment.optional() })).default([]),
      }),
    )
    .default([]),
  tokenPagination: z.object({ nextPageToken: z.string().optional() }).optional(),
});

const Entry = z.strictObject({
  kind: z.literal('google-play'),
  ...SERVICE_FIELDS,
  ...SECRET_FIELDS,
  app: z.string().regex(/^\w+(\.\w+)+$/, 'expected a package name, such as com.example.app'),
  every: every('15m'),
});

export const googlePlay = Entry.transform((entry) => {
  const service: Service = {
    url: entry.url ?? 'https://androidpublisher.googleapis.com',
    limit: LIMIT,
    credentials: bearer((signal) => askForToken(entry, signal)),
    advice: {
      401: NO_ACCESS,
      403: NO_ACCESS,
      404: "Check that app is the package name of one of the account's apps.",
    },
  };
  const listing: Listing = {
    key: 'reviews',
    lateMs: DAY_MS,
    async page(cursor, signal) {
      const path = `/androidpublisher/v3/applications/${entry.app}/reviews`;
      const query = { maxResults: '100', token: cursor || undefined };
      const { reviews, tokenPagination } = await request(service, { path, query }, Page, signal);
      return {
        reviews: reviews.flatMap(({ reviewId, comments }) => {
          const comment = comments.find(({ userComment }) => userComment)?.userComment;
          return comment ? reviewOf(reviewId, comment) : [];
        }),
        next: tokenPagination?.nextPageToken,
      };
    },
  };
  return sourceOf(entry, entry.app, 'google-play', (labels, to) => pollListing(listing, labels, to));
});

/** Its `reviewerLanguage` is the device's, so the text's own is left to be detected. */
function reviewOf(id: string, comment: z.infer<typeof UserComment>) {
  const tab = comment.text.indexOf('\t');
  return {
    id,
    rating: comment.starRating,
    title: comment.text.slice(0, Math.max(tab, 0)),
    text: comment.text.slice(tab + 1),
    version: comment.appVersionName,
    updatedAt: fromUnixSeconds(comment.lastModified?.seconds),
    attributes: { device: comment.device, android: comment.androidOsVersion || undefined },
  };
}

/** The key file's own `token_uri` is not used: only the sources file says where a secret goes. */
async function askForToken(entry: z.infer<typeof Entry>, signal: AbortSignal) {
  const { data: account } = Account.safeParse(
    parseJson(await readSecret(entry, 'ASPECTRANK_GOOGLE_PLAY_KEY')).value,
  );
  const key = await importPKCS8(account?.private_key ?? '', 'RS256').catch(() => undefined);
  if (!account || !key) throw new InputError("its key is not a service account's whole JSON key file.");
  const assertion = await new SignJWT({ scope: 'https://www.googleapis.com/auth/androidpublisher' })
    .setProtectedHeader({ alg: 'RS256', typ: 'JWT' })
    .setIssuer(account.client_email)
    .setAudience(`${OAUTH}/token`)
    .setIssuedAt()
    .setExpirationTime('30m')
    .sign(key);
  const oauth = { url: entry.url ?? OAUTH, advice: { 400: BAD_KEY, 401: BAD_KEY, 403: BAD_KEY } };
  const form = { grant_type: 'urn:ietf:params:oauth:grant-type:jwt-bearer', assertion };
  // The request that needs this token is tried again itself, so this one is not.
  const grant = await request(oauth, { path: '/token', form, attempts: 1 }, Grant, signal);
  return { token: grant.access_token, lastsSeconds: grant.expires_in };
}
