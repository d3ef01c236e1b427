import { z } from 'zod';
import { IncomingAttributes, tidyAttributes } from './attributes.ts';
import { contentId } from './content-id.ts';
import { describeIssues } from './errors.ts';
import { parseMessage } from './json.ts';
import { languageCode } from './languages.ts';
import { MAX_TEXT_BYTES } from './limits.ts';
import { DEFAULT_SCALE, Id, ProductCommand, Review, type Submission, TEXT_FIELDS } from './review.ts';

const IncomingId = z.preprocess(
  (value) => (Number.isSafeInteger(value) ? String(value) : value),
  Id.refine((id) => id.isWellFormed(), 'holds half of a surrogate pair'),
);

const IncomingTime = z
  .union(
    [
      z.iso.datetime({ offset: true, local: true }),
      z.iso.datetime({ offset: true, precision: -1 }),
      z.iso.date(),
    ],
    {
      error: 'expected an ISO 8601 time, such as 2026-05-04T10:00:00Z',
    },
  )
  .refine(isPlausible, {
    error: 'the year, in UTC, must be from 1900 to 9998',
    when: ({ issues }) => issues.length === 0,
  })
  .describe('ISO 8601; a time without a zone is in UTC');

/** A review as users send it. A field that is null or empty counts as absent. */
export const IncomingReview = Review.extend({
  type: z.literal('review').optional(),
  productId: IncomingId,
  id: IncomingId.optional().describe('Derived from the content when absent. The same id again is an edit.'),
  version: IncomingId.optional(),
  attributes: IncomingAttributes.optional(),
  createdAt: IncomingTime.optional(),
  updatedAt: IncomingTime.optional(),
  deleted: z.boolean().optional(),
});
export type IncomingReview = Omit<Review, 'type' | 'id'> & {
  type?: 'review';
  id?: string;
  deleted?: boolean;
};

const FIELD_NAMES = IncomingReview.keyof().options;

const COMMAND_TYPES: ReadonlySet<unknown> = new Set(
  ProductCommand.options.map(({ shape }) => shape.type.value),
);

export type Acceptance = { submission: Submission; cause?: never } | { cause: string; submission?: never };

/**
 * The one gate for reviews and deletions, whether they come from a file, HTTP or Kafka. A review that `isHeld`
 * already, and comes to be analysed again, keeps whatever product it has.
 */
export function accept(value: unknown, { isHeld = false } = {}): Acceptance {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    return { cause: 'expected a JSON object' };
  }
  if (isCommand(value)) return acceptCommand(value);
  const { data, error } = IncomingReview.safeParse(withoutBlanks(value));
  if (!data) return { cause: describeIssues(error) };

  const {
    type: _type,
    productId,
    id,
    deleted,
    createdAt,
    updatedAt,
    ratingScale,
    attributes,
    ...content
  } = data;
  const times = {
    ...(createdAt && { createdAt: inUtc(createdAt) }),
    ...(updatedAt && { updatedAt: inUtc(updatedAt) }),
  };
  if (deleted) {
    if (id === undefined) return { cause: 'id: a deletion must name its review' };
    const { source, importId } = content;
    const labels = { ...(source && { source }), ...(importId && { importId }) };
    return { submission: { type: 'review', productId, id, deleted, ...labels, ...times } };
  }
  const review: Review = {
    type: 'review',
    productId,
    id: id ?? '',
    ...content,
    ...(attributes && tidyAttributes(attributes)),
    ...(content.rating !== undefined && { ratingScale: ratingScale ?? DEFAULT_SCALE }),
    ...times,
  };
  const cause = (isHeld ? undefined : addressFault('productId', productId)) ?? faultOf(review);
  if (cause) return { cause };
  review.id ||= contentId(review);
  return { submission: review };
}

/** Whether a message is about a whole product. */
export function isCommand(value: object): boolean {
  return 'type' in value && COMMAND_TYPES.has(value.type);
}

export function acceptJson(json: string, options?: { isHeld: boolean }): Acceptance {
  const { value, cause } = parseMessage(json);
  return cause === undefined ? accept(value, options) : { cause };
}

function acceptCommand(value: object): Acceptance {
  const { data, error } = ProductCommand.safeParse(value);
  if (!data) return { cause: describeIssues(error) };
  const into = data.type === 'product-merge' ? data.into : undefined;
  if (into === data.productId) return { cause: 'into: a product cannot be merged into itself' };
  if (![data.productId, into ?? ''].every((id) => id.isWellFormed())) {
    return { cause: "a product's id holds half of a surrogate pair" };
  }
  const cause = into && addressFault('into', into);
  return cause ? { cause } : { submission: data };
}

/** Browsers and `fetch` take these for steps in a path, however they are escaped. */
function addressFault(field: string, productId: string): string | undefined {
  if (productId !== '.' && productId !== '..') return undefined;
  return `${field}: "${productId}" cannot stand in an address; choose another id`;
}

function withoutBlanks(value: object): Record<string, unknown> {
  const fields = value as Record<string, unknown>;
  const present: Record<string, unknown> = {};
  for (const name of FIELD_NAMES) {
    // A language that is spelled out, as in "english", is left to be detected.
    const field = name === 'language' ? languageCode(fields[name]) : fields[name];
    if (field !== undefined && field !== null && field !== '') present[name] = field;
  }
  return present;
}

function isPlausible(time: string): boolean {
  const utc = inUtc(time);
  return utc >= '1900' && utc < '9999';
}

function inUtc(time: string): string {
  if (time.length === 20 && time.endsWith('Z')) return time;
  const zoneless = time.includes('T') && !/(Z|[+-]\d\d:\d\d)$/.test(time);
  return formatTime(Date.parse(zoneless ? `${time}Z` : time));
}

/** The one spelling of a time: ISO 8601 in UTC, with milliseconds only where there are any. */
export function formatTime(milliseconds: number): string {
  return new Date(milliseconds).toISOString().replace('.000Z', 'Z');
}

function faultOf(review: Review): string | undefined {
  const { rating, ratingScale } = review;
  const bytes = TEXT_FIELDS.reduce((sum, field) => sum + Buffer.byteLength(review[field] ?? ''), 0);
  if (bytes > MAX_TEXT_BYTES) {
    return `the review has ${bytes} bytes of text, over the limit of ${MAX_TEXT_BYTES / 1024} KiB`;
  }
  if (rating === undefined || ratingScale === undefined) {
    const hasWords = TEXT_FIELDS.some((field) => review[field]?.trim());
    return hasWords ? undefined : 'a review needs at least one of text, title, pros, cons and rating';
  }
  return ratingFault(rating, ratingScale);
}

export function ratingFault(rating: number, { min, max } = DEFAULT_SCALE): string | undefined {
  if (!(min < max && max - min <= 1e6)) return 'ratingScale: max must be above min, by a million at most';
  if (rating < min || rating > max) {
    return `rating: ${rating} is outside the scale of ${min} to ${max}; give the right ratingScale`;
  }
  return undefined;
}
