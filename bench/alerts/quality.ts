import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { resolve } from '../../src/interpret/resolved.ts';
import type { Alert } from '../../src/messages/alert.ts';
import { formatTime } from '../../src/messages/incoming.ts';
import { compareNames } from '../../src/messages/names.ts';
import type { Opinions } from '../../src/messages/opinions.ts';
import type { Review } from '../../src/messages/review.ts';
import { findAlerts } from '../../src/trends/alerts.ts';
import { DAY_MS } from '../../src/trends/calendar.ts';
import { reconcileAlerts } from '../../src/trends/reconcile.ts';
import { Timeline } from '../../src/trends/timeline.ts';
import { tagAll } from '../support/data.ts';
import { printTable } from '../support/table.ts';
import { alertsOf, analyzer, options, readApps, timeOf } from './apps.ts';

interface Incident {
  productId: string;
  from: string;
  to: string;
  words: string[];
}

const YEAR_MS = 365.25 * DAY_MS;
const WEEK_MS = 7 * DAY_MS;
const SHUFFLES = 10;
/** This surge is of a rival's name, which is not an aspect. */
const NOT_AN_ASPECT = 'urbanspoon';
const PLANTED_ASPECTS = ['widget', 'scanner', 'calendar'];
const PLANTED_PLACES = [0.25, 0.5, 0.75, 0.95];
const PLANTED_COMPLAINTS = [
  'The @ is broken.',
  'Since this morning the @ does not work at all.',
  'Useless @, it shows nothing but a white square.',
  'I used to like this, but the @ has become terrible.',
  'Please fix the @!',
  'The @ stopped working and reinstalling did not help.',
  'Why is the @ so slow now?',
  'I hate the new @.',
  'The @ fails every time I open it.',
  'One star until the awful @ is sorted out.',
  'the @ wont load anymore',
  'Everything else is fine. The @ is a mess though.',
  'Really disappointed with the @ this week.',
  'The @ gives me an error again and again.',
];

const apps = await readApps();
const yearsOf = (reviews: Opinions[]) => (timeOf(reviews[reviews.length - 1]) - timeOf(reviews[0])) / YEAR_MS;
const aspectsOf = ({ aspect, relatedAspects = [] }: Alert) => [aspect, ...relatedAspects].join(', ');
const during = (from: number) => (alert: Alert) =>
  Date.parse(alert.from) < from + WEEK_MS && Date.parse(alert.to) >= from;
const total = (figures: number[]) => figures.reduce((sum, figure) => sum + figure, 0);

/** An incident is named if an alert of its week has one of its words as an aspect, and quoted if in a quotation. */
function knownIncidents() {
  const incidents: Incident[] = JSON.parse(
    readFileSync(join(options.data, 'reviews/incidents.json'), 'utf8'),
  );
  return incidents
    .filter(({ words }) => !words.includes(NOT_AN_ASPECT))
    .map(({ productId, from, words }) => {
      const alerts = alertsOf(apps.get(productId) ?? []).filter(during(Date.parse(from)));
      const says = (text: string) => words.some((word) => text.toLowerCase().includes(word));
      const named = alerts.find((alert) => says(aspectsOf(alert)));
      const quoted = named ?? alerts.find(({ quotes }) => quotes.some(({ text }) => says(text)));
      return { name: `${productId}, week of ${from}: ${words[0]}`, named, quoted };
    });
}

/** Whether each planted week raised exactly one alert on its aspect. */
async function plantedWeeks(): Promise<boolean[]> {
  const outcomes: boolean[] = [];
  for (const [productId, reviews] of apps) {
    for (const [turn, place] of PLANTED_PLACES.entries()) {
      const aspect = PLANTED_ASPECTS[turn % PLANTED_ASPECTS.length];
      const from = timeOf(reviews[Math.floor(place * reviews.length)]);
      const planted = PLANTED_COMPLAINTS.map(
        (text, index): Review => ({
          type: 'review',
          productId,
          id: `planted-${index}`,
          rating: 1,
          text: text.replace('@', aspect),
          createdAt: formatTime(from + (index * WEEK_MS) / PLANTED_COMPLAINTS.length),
        }),
      );
      const alerts = alertsOf([...reviews, ...(await tagAll(analyzer, planted))]).filter(during(from));
      outcomes.push(alerts.filter((alert) => alert.aspect.includes(aspect)).length === 1);
    }
  }
  return outcomes;
}

/** The mean count of alerts once `times` are dealt out to the reviews at random. */
function falseAlerts(reviews: Opinions[], times = reviews.map(timeOf)): number {
  const counts = Array.from({ length: SHUFFLES }, (_, seed) => {
    const dealt = reviews
      .map((review, index) => ({ review, lot: createHash('md5').update(`${seed} ${index}`).digest('hex') }))
      .sort((a, b) => compareNames(a.lot, b.lot));
    return alertsOf(dealt.map(({ review }, index) => ({ ...review, createdAt: formatTime(times[index]) })))
      .length;
  });
  return total(counts) / SHUFFLES;
}

/** What a live service would have announced, refreshing after every review. */
function replay(reviews: Opinions[]): Alert[] {
  const timeline = new Timeline();
  let alerts: Alert[] = [];
  return reviews.flatMap((review) => {
    timeline.add(resolve(review));
    const reconciled = reconcileAlerts(findAlerts(timeline, 'app'), alerts, timeOf(review));
    alerts = reconciled.alerts;
    return reconciled.announce;
  });
}

const incidents = knownIncidents();
const planted = await plantedWeeks();
const shuffled = [...apps.values()].map((reviews) => ({
  alerts: falseAlerts(reviews),
  years: yearsOf(reviews),
}));
const years = total(shuffled.map((app) => app.years));
const pooled = [...apps.values()].flat();
const inOneYear = pooled.map((_, index) => Math.round((index / pooled.length) * YEAR_MS));
const announced = [...apps.values()].flatMap(replay);
const withStatus = (wanted: string) => announced.filter(({ status }) => status === wanted).length;

printTable(
  ['Measure', 'Target', 'Measured'],
  [
    [
      'Known incidents with an alert that names or quotes them',
      '4 in 5',
      `${incidents.filter(({ quoted }) => quoted).length} of ${incidents.length}`,
    ],
    ["… of which the alert's aspects name them", '', incidents.filter(({ named }) => named).length],
    [
      'Planted weeks of 14 complaints with exactly one alert',
      'all',
      `${planted.filter(Boolean).length} of ${planted.length}`,
    ],
    [
      'False alerts a product-year, dates shuffled',
      'at most 1',
      (total(shuffled.map((app) => app.alerts)) / years).toFixed(2),
    ],
    [
      '… for the worst app',
      'at most 1',
      Math.max(...shuffled.map((app) => app.alerts / app.years)).toFixed(2),
    ],
    [
      `… for all ${pooled.length} reviews as one product's year`,
      'at most 1',
      falseAlerts(pooled, inOneYear).toFixed(2),
    ],
    [
      'Alerts a product-year, true dates',
      '',
      (total([...apps.values()].map((reviews) => alertsOf(reviews).length)) / years).toFixed(2),
    ],
    [
      'Replayed live: opened, resolved, retracted',
      '',
      ['open', 'resolved', 'retracted'].map(withStatus).join(', '),
    ],
  ],
);
printTable(
  ['Incident', 'Alert on', 'From', 'Observed', 'Expected'],
  incidents.map(({ name, quoted }) =>
    quoted
      ? [name, aspectsOf(quoted), quoted.from.slice(0, 10), quoted.observed, quoted.expected]
      : [name, 'none', '', '', ''],
  ),
);
