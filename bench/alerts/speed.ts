import { resolve } from '../../src/interpret/resolved.ts';
import { formatTime } from '../../src/messages/incoming.ts';
import type { Opinions } from '../../src/messages/opinions.ts';
import { findAlerts } from '../../src/trends/alerts.ts';
import { DAY_MS } from '../../src/trends/calendar.ts';
import { reconcileAlerts } from '../../src/trends/reconcile.ts';
import { trendsTouching } from '../../src/trends/series.ts';
import { dayOf, Timeline } from '../../src/trends/timeline.ts';
import { cpuMs } from '../support/process.ts';
import { printTable } from '../support/table.ts';
import { readApps, timelineOf } from './apps.ts';

const END = Date.parse('2026-01-01');
const pooled = [...(await readApps()).values()].flat();

/** Real tagged reviews, spread evenly over the days before `END`. */
function product(size: number, days: number, skip = 0): Opinions[] {
  return Array.from({ length: size }, (_, index) =>
    resolve({
      ...pooled[(skip + index) % pooled.length],
      createdAt: formatTime(Math.round(END - (1 - index / size) * days * DAY_MS)),
    }),
  );
}

function refresher(timeline: Timeline): (changed: Opinions[]) => void {
  let reconciled = reconcileAlerts([], [], END);
  return (changed) => {
    trendsTouching(timeline, new Set(changed.flatMap((review) => dayOf(review) ?? [])));
    reconciled = reconcileAlerts(findAlerts(timeline, 'app'), reconciled.alerts, END);
  };
}

/** The cost of adding one review, dated `daysLate` before the end, and refreshing trends and alerts. */
function refreshMs(size: number, days: number, daysLate: number, rounds: number): string {
  const reviews = product(size, days);
  const timeline = timelineOf(reviews);
  const refresh = refresher(timeline);
  refresh(reviews);
  const createdAt = formatTime(END - 1 - daysLate * DAY_MS);
  const spent = cpuMs(() => {
    for (let round = 0; round < rounds; round++) {
      const review = resolve({ ...pooled[round], createdAt });
      timeline.add(review);
      refresh([review]);
      timeline.remove(review);
    }
  });
  return `${(spent / rounds).toFixed(2)} ms`;
}

function coldMicroseconds(products: Opinions[][]): string {
  const spent = cpuMs(() => {
    for (const reviews of products) {
      const timeline = new Timeline();
      for (const review of reviews) timeline.add(review);
      refresher(timeline)(reviews);
    }
  });
  return `${((1000 * spent) / products.flat().length).toFixed(0)} µs a review`;
}

printTable(
  ['Trends and alerts together, CPU time', 'Target', 'Measured'],
  [
    [
      'Cold: 600 products of 150 reviews over 16 years',
      '',
      coldMicroseconds(Array.from({ length: 600 }, (_, index) => product(150, 5840, 150 * index))),
    ],
    ['Cold: 280,000 reviews over 10 years', '', coldMicroseconds([product(280_000, 3650)])],
    ['A new review among 50', '0.3 ms', refreshMs(50, 90, 0, 5000)],
    ['A new review among 28,000', 'under 50 ms', refreshMs(28_000, 1460, 0, 100)],
    ['A review three years late among 28,000', 'under 50 ms', refreshMs(28_000, 1460, 1095, 30)],
    ['A new review among 280,000', '', refreshMs(280_000, 3650, 0, 30)],
  ],
);
