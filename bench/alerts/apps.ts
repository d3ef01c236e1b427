import { parseArgs } from 'node:util';
import { resolve } from '../../src/interpret/resolved.ts';
import { loadAnalyzer } from '../../src/language/analyzer.ts';
import type { Alert } from '../../src/messages/alert.ts';
import type { Opinions } from '../../src/messages/opinions.ts';
import { reviewTime } from '../../src/messages/review.ts';
import { findAlerts } from '../../src/trends/alerts.ts';
import { Timeline } from '../../src/trends/timeline.ts';
import { DEFAULT_DATA, readLines, readReviewSet, tagAll } from '../support/data.ts';

export const { values: options } = parseArgs({
  options: {
    data: { type: 'string', default: DEFAULT_DATA },
    python: { type: 'string' },
    analyzer: { type: 'string' },
    // What `aspectrank tag --json` printed for the app reviews, to save tagging them again.
    tagged: { type: 'string' },
  },
});

export const analyzer = await loadAnalyzer({ analyzer: options.analyzer });

export const timeOf = (review: Opinions) => reviewTime(review) ?? 0;

/** Each app's tagged reviews, oldest first. */
export async function readApps(): Promise<Map<string, Opinions[]>> {
  const reviews = options.tagged
    ? readLines<Opinions>(options.tagged)
    : await tagAll(analyzer, readReviewSet(options.data, 'appstore-apps'));
  const apps = new Map<string, Opinions[]>(reviews.map(({ productId }) => [productId, []]));
  for (const review of reviews.sort((a, b) => timeOf(a) - timeOf(b)))
    apps.get(review.productId)?.push(review);
  return apps;
}

export function timelineOf(reviews: readonly Opinions[]): Timeline {
  const timeline = new Timeline();
  for (const review of reviews) timeline.add(resolve(review));
  return timeline;
}

export const alertsOf = (reviews: readonly Opinions[]): Alert[] => findAlerts(timelineOf(reviews), 'app');
