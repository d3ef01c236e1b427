import { createHash } from 'node:crypto';
import { parseArgs } from 'node:util';
import { findAlerts } from '../../src/alerts/alerts.ts';
import { History } from '../../src/alerts/history.ts';
import { type Resolved, resolve } from '../../src/interpret/resolved.ts';
import { loadAnalyzer } from '../../src/language/analyzer.ts';
import type { Alert } from '../../src/messages/alert.ts';
import { formatTime } from '../../src/messages/incoming.ts';
import { compareNames } from '../../src/messages/names.ts';
import type { Opinions } from '../../src/messages/opinions.ts';
import { DEFAULT_SCALE } from '../../src/messages/review.ts';
import { finish } from '../../src/ranking/steps.ts';
import { Timeline } from '../../src/trends/timeline.ts';
import { DEFAULT_DATA, readLines, readReviewSet, tagAll } from '../support/data.ts';

export const { values: options, positionals: parts } = parseArgs({
  allowPositionals: true,
  options: {
    data: { type: 'string', default: DEFAULT_DATA },
    python: { type: 'string' },
    analyzer: { type: 'string' },
    products: { type: 'string', default: 'reported' },
    // What `aspectrank tag --json` printed for these products, to save tagging them again.
    tagged: { type: 'string', multiple: true },
  },
});

/** Each product's set of reviews. The settings were chosen on the first group alone. */
const GROUPS: Record<string, Record<string, string>> = {
  tuning: {
    seamless: 'appstore-apps',
    caviar: 'appstore-apps',
    youtube: 'appstore-apps',
    'jbl-t110bt': 'amazon-earphones',
    ryanair: 'skytrax-airlines',
    gfk: 'glassdoor-employers',
    'gmc-acadia': 'edmunds-cars',
    'hotel-218492': 'tripadvisor-hotels',
  },
  reported: {
    zomato: 'appstore-apps',
    deliveroo: 'appstore-apps',
    toast: 'appstore-apps',
    gymshark: 'appstore-apps',
    'apple-iphone-xr': 'amazon-phones',
    'british-airways': 'skytrax-airlines',
    nielsen: 'glassdoor-employers',
    'kia-sedona': 'edmunds-cars',
    'samsung-5044601': 'bestbuy-monitors',
  },
};

export const timeOf = ({ time = 0 }: Resolved) => time;
export const isApp = (productId: string) => GROUPS[options.products][productId] === 'appstore-apps';

/** Each product's tagged reviews, oldest first. */
export async function readProducts(): Promise<Map<string, Resolved[]>> {
  const sets = GROUPS[options.products];
  const isWanted = ({ productId }: { productId: string }) => productId in sets;
  const tagged = options.tagged
    ? options.tagged.flatMap((path) => readLines<Opinions>(path).filter(isWanted))
    : await tagAll(
        await loadAnalyzer({ analyzer: options.analyzer }),
        [...new Set(Object.values(sets))].flatMap((set) => readReviewSet(options.data, set).filter(isWanted)),
      );
  const products = new Map(Object.keys(sets).map((productId): [string, Resolved[]] => [productId, []]));
  for (const review of tagged.map(resolve).sort((a, b) => timeOf(a) - timeOf(b)))
    products.get(review.productId)?.push(review);
  return products;
}

export function shuffled<Item>(items: readonly Item[], seed: unknown): Item[] {
  return items
    .map((item, index) => ({ item, lot: createHash('md5').update(`${seed} ${index}`).digest('hex') }))
    .sort((a, b) => compareNames(a.lot, b.lot))
    .map(({ item }) => item);
}

export function redated(review: Resolved, time: number): Resolved {
  return { ...review, time: Math.round(time), createdAt: formatTime(Math.round(time)) };
}

export const PRODUCT = { productId: 'product', ratingScale: DEFAULT_SCALE };

export function addTo(history: History, reviews: readonly Resolved[]): History {
  for (const review of reviews) {
    history.timeline.add(review);
    history.add(review);
  }
  return history;
}

export const historyOf = (reviews: readonly Resolved[]) => addTo(new History(new Timeline()), reviews);
export const alertsOf = (reviews: readonly Resolved[]): Alert[] =>
  finish(findAlerts(historyOf(reviews), PRODUCT));
