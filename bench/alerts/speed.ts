import { AlertWatch } from '../../src/alerts/watch.ts';
import type { Resolved } from '../../src/interpret/resolved.ts';
import { finish } from '../../src/ranking/steps.ts';
import { DAY_MS } from '../../src/trends/calendar.ts';
import { trendsTouching } from '../../src/trends/series.ts';
import { dayOf, Timeline } from '../../src/trends/timeline.ts';
import { cpuMs } from '../support/process.ts';
import { printTable } from '../support/table.ts';
import { isApp, PRODUCT, readProducts, redated } from './products.ts';

const END = Date.parse('2026-01-01');
const pooled = [...(await readProducts())].flatMap(([productId, reviews]) =>
  isApp(productId) ? reviews : [],
);

/** Real tagged reviews, spread evenly over the days before `END`. They repeat, so a large product has many incidents. */
function product(size: number, days: number, skip = 0): Resolved[] {
  return Array.from({ length: size }, (_, index) =>
    redated(pooled[(skip + index) % pooled.length], END - (1 - index / size) * days * DAY_MS),
  );
}

/** Gives a function that adds reviews to an empty product, and refreshes its trends and alerts. */
function refresher(): (added: Resolved[]) => void {
  const timeline = new Timeline();
  const watch = new AlertWatch(timeline);
  return (added) => {
    for (const review of added) {
      timeline.add(review);
      watch.add(review);
    }
    const days = [...new Set(added.flatMap((review) => dayOf(review) ?? []))];
    finish(trendsTouching(timeline, days));
    finish(watch.update({ now: END, product: PRODUCT, days, pauseMs: 0 }));
  };
}

/** The cost of adding one review, dated `daysLate` before the end, and refreshing trends and alerts. */
function refreshMs(size: number, days: number, daysLate: number, rounds: number): string {
  const time = END - 1 - daysLate * DAY_MS;
  const refresh = refresher();
  refresh(product(size, days));
  const spent = cpuMs(() => {
    for (let round = 0; round < rounds; round++)
      refresh([redated(pooled[(round * 97) % pooled.length], time)]);
  });
  return `${(spent / rounds).toFixed(2)} ms`;
}

function coldMicroseconds(products: Resolved[][]): string {
  const spent = cpuMs(() => {
    for (const reviews of products) refresher()(reviews);
  });
  return `${((1000 * spent) / products.flat().length).toFixed(0)} µs a review`;
}

printTable(
  ['Trends and alerts together, CPU time', 'Measured'],
  [
    [
      'Cold: 600 products of 150 reviews over 16 years',
      coldMicroseconds(Array.from({ length: 600 }, (_, index) => product(150, 5840, 150 * index))),
    ],
    ['Cold: 280,000 reviews over 10 years', coldMicroseconds([product(280_000, 3650)])],
    ['A new review among 50', refreshMs(50, 90, 0, 20)],
    ['A new review among 28,000', refreshMs(28_000, 1460, 0, 30)],
    ['A review three years late among 28,000', refreshMs(28_000, 1460, 1095, 30)],
    ['A new review among 280,000', refreshMs(280_000, 3650, 0, 30)],
  ],
);
