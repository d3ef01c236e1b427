import type { Slice } from '../messages/comparison.ts';
import { ConflictError } from '../messages/errors.ts';
import { languageName } from '../messages/languages.ts';
import type { Polarity } from '../messages/opinions.ts';
import type { Review } from '../messages/review.ts';
import type { Theme, ThemeKind } from '../messages/themes.ts';
import type { Period } from '../messages/trend.ts';
import { describeWhere } from '../messages/where.ts';
import { Refusal } from './data/backend.ts';

const LOCALE = 'en-US';
const DAY = new Intl.DateTimeFormat(LOCALE, { dateStyle: 'medium', timeZone: 'UTC' });
const SHORT_DAY = new Intl.DateTimeFormat(LOCALE, { month: 'short', day: 'numeric', timeZone: 'UTC' });
const MONTH = new Intl.DateTimeFormat(LOCALE, { month: 'short', year: 'numeric', timeZone: 'UTC' });
const NUMBER = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 1 });

export const number = (value: number) => NUMBER.format(value);
export const counted = (count: number, noun: string) => `${number(count)} ${noun}${count === 1 ? '' : 's'}`;
export const percent = (share: number) => `${(share * 100).toFixed(share > 0 && share < 0.0995 ? 1 : 0)}%`;
/** Two decimals, or three where the values are so small that two would hide them. A column shares its choice. */
export const decimalsFor = (...values: number[]) => (values.every((value) => Math.abs(value) < 0.05) ? 3 : 2);

export function signed(value: number, decimals = decimalsFor(value)): string {
  const digits = Math.abs(value).toFixed(decimals);
  return Number(digits) === 0 ? digits : `${value < 0 ? '−' : '+'}${digits}`;
}

export const stars = (value: number, decimals?: number) => `${signed(value, decimals)} ★`;
export const shortDay = (time: string) => SHORT_DAY.format(new Date(time));
export const rating = (mean: number | null) => (mean === null ? '–' : `${mean.toFixed(2)} ★`);
export const month = (time: string) => MONTH.format(new Date(time));
export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** The calendar day of an ISO time, as addresses and date inputs spell it. */
export const dayOf = (time: string) => time.slice(0, 10);

const isTime = (time = '') => !Number.isNaN(Date.parse(time));

/** A time typed into an address may be no time at all: it is then shown as typed. */
export const day = (time: string) => (isTime(time) ? DAY.format(new Date(time)) : time);

export function days(from?: string, to?: string): string | undefined {
  if (!from || !to) return from ? `Since ${day(from)}` : to && `Until ${day(to)}`;
  return isTime(from) && isTime(to) ? DAY.formatRange(new Date(from), new Date(to)) : `${from} – ${to}`;
}

export function describeSlice({ from, to, source, version, where }: Slice): string {
  return [days(from, to), source, version && `version ${version}`, ...describeWhere(where)]
    .filter(Boolean)
    .join(' · ');
}

type Described = Pick<Review, 'rating' | 'ratingScale' | 'createdAt' | 'updatedAt' | 'source' | 'language'>;

/** What stands beneath a review or a quotation of it. */
export function factsOf(review: Described): string[] {
  const { rating, ratingScale, updatedAt, createdAt = updatedAt, source, language } = review;
  return [
    rating !== undefined && `${number(rating)} of ${ratingScale?.max} ★`,
    createdAt && day(createdAt),
    source,
    language !== 'en' && language && languageName(language),
  ].filter((fact) => typeof fact === 'string');
}

export const nameOf = (product: { productId: string; productName?: string }) =>
  product.productName ?? product.productId;

export const describeFailure = (error: Error) =>
  error instanceof Refusal || error instanceof ConflictError
    ? capitalized(error.message)
    : 'The server cannot be reached.';

export const chartHint = (period: Period) => `To read a ${period}’s reviews, click it, or use ← → and Enter`;

/** A theme's cost, as what it does to the mean rating. */
export const cost = ({ cost }: Pick<Theme, 'cost'>, decimals?: number) =>
  cost === null ? '–' : stars(-cost, decimals);

export const costRange = ({ cost, costInterval }: Theme, decimals = decimalsFor(cost ?? 0)) =>
  costInterval?.map((end) => signed(-end, decimals)).join(' to ');

export type Tone = Record<'label' | 'fill' | 'text', string>;

export const TONES = {
  positive: { label: 'Praise', fill: 'var(--praise)', text: 'var(--praise-text)' },
  negative: { label: 'Complaint', fill: 'var(--complaint)', text: 'var(--complaint-text)' },
  neutral: { label: 'Neutral', fill: 'var(--neutral)', text: 'var(--mantine-color-dimmed)' },
} satisfies Record<Polarity, Tone>;

export const KINDS = {
  problem: { ...TONES.negative, label: 'Problem', badge: 'red' },
  request: { label: 'Request', fill: 'var(--accent)', text: 'var(--mantine-color-anchor)', badge: 'indigo' },
  praise: { ...TONES.positive, badge: 'teal' },
  rival: { ...TONES.neutral, label: 'Rival', badge: 'gray' },
} satisfies Record<ThemeKind, Tone & { badge: string }>;

/** A figure that rounds to zero takes no side. */
export const toneOf = (value: number, decimals = decimalsFor(value)) =>
  TONES[Number(value.toFixed(decimals)) === 0 ? 'neutral' : value > 0 ? 'positive' : 'negative'];

export const MEANINGS = {
  importance: 'The share of what moves the rating that belongs to this aspect. The whisker is its 90% range.',
  impact: 'The stars that opinions on this aspect add to the mean rating, or take from it.',
  gain: 'The stars that go with each aspect’s complaints: an association, not a promise.',
  cost: 'The stars that this theme takes off the mean rating of all the reviews shown, with their 90% range: an association, not a promise.',
  thin: 'Too few reviews to be sure of this position.',
};
