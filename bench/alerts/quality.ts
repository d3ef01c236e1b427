// npx tsx bench/alerts/quality.ts [planted] [false] [known] [live] --data DIR [--products tuning]

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { AlertWatch } from '../../src/alerts/watch.ts';
import type { Resolved } from '../../src/interpret/resolved.ts';
import type { Alert } from '../../src/messages/alert.ts';
import { finish } from '../../src/ranking/steps.ts';
import { DAY_MS } from '../../src/trends/calendar.ts';
import { dayOf, Timeline } from '../../src/trends/timeline.ts';
import { printTable } from '../support/table.ts';
import { canPlant, knownTroubles, newTroubles, plant } from './planted.ts';
import { alertsOf, options, PRODUCT, parts, readProducts, redated, shuffled, timeOf } from './products.ts';

interface Incident {
  productId: string;
  from: string;
  to: string;
  words: string[];
}

const YEAR_MS = 365.25 * DAY_MS;
const PLANTINGS = 2;
const SHUFFLES = 5;
const STEADY_PER_DAY = 8;

const products = await readProducts();
const dated = [...products].filter(([, reviews]) => reviews[0].time !== undefined);
const total = (figures: number[]) => figures.reduce((sum, figure) => sum + figure, 0);
const yearsOf = (times: number[]) => (times[times.length - 1] - times[0]) / YEAR_MS;
const seeds = (count: number) => Array.from({ length: count }, (_, seed) => seed);

function planted(): void {
  const kinds = {
    'New to the app': newTroubles(products),
    "Among the product's commonest": knownTroubles(products),
  };
  printTable(
    ['Planted trouble', 'Cases', 'Quoted by an alert', 'With more than one alert'],
    Object.entries(kinds).map(([kind, cases]) => {
      const outcomes = cases
        .filter(canPlant)
        .flatMap((each) => seeds(PLANTINGS).map((seed) => plant(each, seed)));
      const quoted = outcomes.filter((outcome) => outcome.quoted).length;
      return [kind, outcomes.length, quoted, outcomes.filter(({ alerts }) => alerts.length > 1).length];
    }),
  );
}

/** Deals each product's reviews out at random over its own dates, and over a steady stream's. */
function falseAlerts(): void {
  const streams = {
    'Its own dates': dated.map(([, reviews]) => ({ reviews, times: reviews.map(timeOf) })),
    [`${STEADY_PER_DAY} a day`]: [...products.values()].map((reviews) => ({
      reviews,
      times: reviews.map((_, index) => (index * DAY_MS) / STEADY_PER_DAY),
    })),
  };
  printTable(
    [
      'Shuffled over',
      'Product-years',
      'Alerts a product-year',
      '… for the worst product',
      '… and without changes of volume',
      'By their first test',
    ],
    Object.entries(streams).map(([name, all]) => {
      const runs = all.map(({ reviews, times }) => ({
        years: SHUFFLES * yearsOf(times),
        alerts: seeds(SHUFFLES).flatMap((seed) =>
          alertsOf(shuffled(reviews, seed).map((review, index) => redated(review, times[index]))),
        ),
      }));
      const years = total(runs.map((run) => run.years));
      const alerts = runs.flatMap((run) => run.alerts);
      const worstOf = (counts: (alert: Alert) => boolean) => {
        const [worst] = runs
          .map((run) => ({ years: run.years, alerts: run.alerts.filter(counts).length }))
          .sort((a, b) => b.alerts / b.years - a.alerts / a.years);
        return `${(worst.alerts / worst.years).toFixed(2)} (${worst.alerts} in ${worst.years.toFixed(1)})`;
      };
      const worst = [worstOf(() => true), worstOf(({ kind }) => kind !== 'volume-change')];
      const byTest = countsOf(alerts.map(({ signs }) => signs?.[0].test));
      return [name, years.toFixed(0), (alerts.length / years).toFixed(2), ...worst, byTest];
    }),
  );
}

/** Weeks in which one word surged, with the true dates. */
function known(): void {
  const incidents: Incident[] = JSON.parse(
    readFileSync(join(options.data, 'reviews/incidents.json'), 'utf8'),
  );
  printTable(
    ['Known incident', 'Alerts in its week', 'One names or quotes it'],
    incidents
      .filter(({ productId }) => products.has(productId))
      .map(({ productId, from, to, words }) => {
        const alerts = alertsOf(products.get(productId) ?? []).filter(
          (alert) => alert.from.slice(0, 10) <= to && alert.to >= from,
        );
        const texts = alerts.flatMap(({ aspect, quotes }) => [aspect, ...quotes.map(({ text }) => text)]);
        const said = words.some((word) => texts.join().toLowerCase().includes(word));
        return [`${productId}, week of ${from}: ${words[0]}`, alerts.length, said ? 'yes' : 'no'];
      }),
  );
}

/** What a service would have announced, refreshing after every review. */
function replay(reviews: Resolved[]): Alert[] {
  const timeline = new Timeline();
  const watch = new AlertWatch(timeline);
  return reviews.flatMap((review) => {
    timeline.add(review);
    watch.add(review);
    return finish(
      watch.update({ now: timeOf(review), product: PRODUCT, days: [dayOf(review) ?? 0], pauseMs: 0 }),
    ).announce;
  });
}

function live(): void {
  printTable(
    ['True dates', 'Years', 'Alerts listed', 'Announced when replayed review by review'],
    dated.map(([productId, reviews]) => [
      productId,
      yearsOf(reviews.map(timeOf)).toFixed(1),
      alertsOf(reviews).length,
      countsOf(replay(reviews).map(({ status, reason }) => reason ?? status)),
    ]),
  );
}

function countsOf(names: unknown[]): string {
  return [...new Set(names)]
    .map((name) => `${names.filter((each) => each === name).length} ${name}`)
    .join(', ');
}

for (const [name, run] of Object.entries({ planted, false: falseAlerts, known, live })) {
  if (parts.length === 0 || parts.includes(name)) run();
}
