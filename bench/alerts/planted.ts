/** Adds 15 real reviews of one trouble, over two days, to a product with 8 a day. */
import { readFileSync } from 'node:fs';
import type { Resolved } from '../../src/interpret/resolved.ts';
import type { Quotation } from '../../src/messages/opinions.ts';
import { DAY_MS } from '../../src/trends/calendar.ts';
import { HELD_OUT, readKey, SCORED } from '../themes/keys.ts';
import { alertsOf, isApp, options, redated, shuffled } from './products.ts';

const PLANTED = { reviews: 15, days: 2 };
const BACKGROUND = { perDay: 8, days: 90 };
const START = Date.parse('2025-01-06');

export interface Case {
  name: string;
  background: Resolved[];
  trouble: Resolved[];
  says(quotation: Quotation): boolean;
}

/** Unhappy app reviews that hold a trouble's words, added to an app whose own such reviews are taken out. */
export function newTroubles(products: Map<string, Resolved[]>): Case[] {
  const patterns: Record<string, string> = JSON.parse(
    readFileSync(new URL('troubles.json', import.meta.url), 'utf8'),
  );
  const apps = [...products].filter(([productId]) => isApp(productId));
  return Object.entries(patterns).flatMap(([name, source]) => {
    const holds = ({ text = '' }: { text?: string }) => new RegExp(source, 'i').test(text);
    const trouble = apps.flatMap(([, reviews]) =>
      reviews.filter((each) => holds(each) && (each.rating ?? 5) <= 2),
    );
    return apps.map(([productId, reviews]) => ({
      name: `${productId}: ${name}`,
      background: reviews.filter((review) => !holds(review)),
      trouble,
      says: holds,
    }));
  });
}

/** The reviews of a key's theme, added to the product's others, among which the trouble is as common as ever. */
export function knownTroubles(products: Map<string, Resolved[]>): Case[] {
  return [...products]
    .filter(([productId]) => [...SCORED, ...HELD_OUT].includes(productId))
    .flatMap(([productId, reviews]) =>
      readKey(options.data, productId)
        .themes.filter(({ kind }) => kind === 'problem')
        .map((theme) => {
          const ids = new Set(theme.reviews);
          return {
            name: `${productId}: ${theme.name}`,
            background: reviews.filter(({ id }) => !ids.has(id)),
            trouble: reviews.filter(({ id }) => ids.has(id)),
            says: ({ reviewId }: Quotation) => ids.has(reviewId),
          };
        }),
    );
}

export const canPlant = ({ trouble }: Case) => trouble.length >= PLANTED.reviews;

/** The alerts of the last two days, and whether one of them quotes the trouble. */
export function plant({ name, background, trouble, says }: Case, seed: number) {
  const days = Math.min(BACKGROUND.days, Math.floor(background.length / BACKGROUND.perDay));
  const from = START + (days - PLANTED.days) * DAY_MS;
  const usual = shuffled(background, name + seed)
    .slice(0, days * BACKGROUND.perDay)
    .map((review, index) => redated(review, START + (index * DAY_MS) / BACKGROUND.perDay));
  const planted = shuffled(trouble, name + seed)
    .slice(0, PLANTED.reviews)
    .map((review, index) =>
      redated(review, from + ((index + 0.5) * PLANTED.days * DAY_MS) / PLANTED.reviews),
    );
  const alerts = alertsOf([...usual, ...planted]).filter(({ to }) => Date.parse(to) >= from);
  return { name, alerts, quoted: alerts.some(({ quotes }) => quotes.some(says)) };
}
