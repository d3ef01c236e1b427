import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { loadAnalyzer } from '../../src/language/analyzer.ts';
import type { Alert } from '../../src/messages/alert.ts';
import type { Opinions } from '../../src/messages/opinions.ts';
import { type Review, reviewTime } from '../../src/messages/review.ts';
import { findAlerts } from '../../src/trends/alerts.ts';
import { Timeline } from '../../src/trends/timeline.ts';
import { readLines, tag } from '../summaries/sets.ts';

export const { values: options } = parseArgs({
  options: {
    data: { type: 'string', default: '../shared/data' },
    analyzer: { type: 'string' },
    // What `aspectrank tag --json` printed for the app reviews, to save tagging them again.
    tagged: { type: 'string' },
  },
});

export const analyzer = await loadAnalyzer({ analyzer: options.analyzer });

export const timeOf = (review: Opinions) => reviewTime(review) ?? 0;

/** Each app's tagged reviews, oldest first. */
export async function readApps(): Promise<Map<string, Opinions[]>> {
  const reviews: Opinions[] = [];
  if (options.tagged) {
    for (const line of readFileSync(options.tagged, 'utf8').trimEnd().split('\n'))
      reviews.push(JSON.parse(line));
  } else {
    const untagged = readLines<Review>(join(options.data, 'reviews/appstore-apps.jsonl.gz'));
    for (let at = 0; at < untagged.length; at += 500)
      reviews.push(...(await tag(analyzer, untagged.slice(at, at + 500))));
  }
  const apps = new Map<string, Opinions[]>(reviews.map(({ productId }) => [productId, []]));
  for (const review of reviews.sort((a, b) => timeOf(a) - timeOf(b)))
    apps.get(review.productId)?.push(review);
  return apps;
}

export function timelineOf(reviews: readonly Opinions[]): Timeline {
  const timeline = new Timeline();
  for (const review of reviews) timeline.add(review);
  return timeline;
}

export const alertsOf = (reviews: readonly Opinions[]): Alert[] => findAlerts(timelineOf(reviews), 'app');

export function printTable(header: string[], rows: (string | number)[][]): void {
  for (const row of [header, header.map(() => '---'), ...rows]) console.log(`| ${row.join(' | ')} |`);
  console.log();
}
