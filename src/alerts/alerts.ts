/** What an alert says of an incident. */
import { createHash } from 'node:crypto';
import type { Alert, Sign } from '../messages/alert.ts';
import { formatTime } from '../messages/incoming.ts';
import { compareNames } from '../messages/names.ts';
import type { Ranking } from '../messages/ranking.ts';
import { rounded } from '../ranking/rounded.ts';
import type { Steps } from '../ranking/steps.ts';
import { packVector } from '../themes/directions.ts';
import { type DaySpan, spanOf } from '../trends/calendar.ts';
import { clausesIn, groupsAround, meanOfDays, seedsOf } from './centres.ts';
import { concentrationsOf } from './concentration.ts';
import { countedIn, countedOn } from './counted.ts';
import { type History, shortfallOf } from './history.ts';
import { excessShareOf, findIncidents, type Incident, keyOf } from './incidents.ts';
import { typicalQuotes } from './quotes.ts';
import { unusedId } from './reconcile.ts';
import { shareOf } from './shares.ts';
import { isSpecific, matcherOf } from './signs.ts';
import { baselineDays, type Finding, openingOf } from './surges.ts';

export const MOST_ALERTS = 500;
/** A complaint is new though its baseline holds a stray one. */
const STRAY_COMPLAINTS = 1;
/** A falling rating is quoted by a trouble that is in this share of its reviews, and in this many. */
const QUOTED_TROUBLE = { share: 0.2, reviews: 3 };
/** An incident's versions and sources are held against those of so many days and reviews before it, at least. */
const JUST_BEFORE = { days: 14, reviews: 50 };

export type Described = Pick<Ranking, 'productId' | 'productName' | 'ratingScale'>;

/** The latest incidents in their final state, oldest first. No review may change between the steps. */
export function* findAlerts(history: History, product: Described): Steps<Alert[]> {
  const latest = (yield* findIncidents(history))
    .sort(([a], [b]) => b.last - a.last || compareNames(keyOf(a), keyOf(b)))
    .slice(0, MOST_ALERTS)
    .sort(([a], [b]) => a.first - b.first || compareNames(keyOf(a), keyOf(b)));
  const usedIds = new Set<string>();
  const alerts: Alert[] = [];
  for (const incident of latest) {
    const alert = alertOf(history, incident, product);
    alerts.push({ ...alert, id: unusedId(alert.id, usedIds) });
    yield;
  }
  return alerts;
}

function alertOf(history: History, incident: Incident, product: Described): Alert {
  const { productId, productName, ratingScale: scale } = product;
  const [leader] = incident;
  const { first, last, sign, position } = leader;
  const signs = incident.map((finding) => finding.sign);
  const [aspect = 'general', ...related] = new Set(
    signs.flatMap((each) => ('aspect' in each ? each.aspect : [])),
  );
  const baseline = baselineDays(history.volume, first);
  const opening = openingOf(leader);
  const { id, from, quotes, concentratedIn, countedRating } = history.memo.recall(
    `evidence ${keyOf(leader)}`,
    { first: baseline.first, last: opening.last },
    () => ({ id: idOf(productId, leader), ...evidenceOf(history, leader, baseline) }),
  );
  const { to, observed, expected } = history.memo.recall(
    `counts ${keyOf(leader)}`,
    { first: baseline.first, last },
    () => countsOf(history, leader, baseline),
  );

  const reviews = history.volume.between(first, last);
  const before = sign.test === 'rating' ? sign.below : history.meanRating(baseline);
  const during = history.meanRating(leader);
  const stars = (share: number) => rounded(share * (scale.max - scale.min));
  const rated = before !== undefined && during !== undefined;
  // A trouble's cost = its excess reviews × how far they are rated below the earlier mean ÷ all reviews.
  const lossOf = (before: number, during: number) =>
    isSpecific(sign)
      ? (observed * excessShareOf(leader) * (before - (countedRating ?? before))) / reviews
      : before - during;
  return {
    type: 'alert',
    id,
    status: leader.open ? 'open' : 'resolved',
    productId,
    productName,
    kind: kindOf(leader),
    aspect,
    ...(related.length > 0 && { relatedAspects: related }),
    signs,
    from,
    to,
    observed,
    expected: Math.round(expected * 10) / 10,
    reviews,
    ...(rated && {
      rating: {
        before: rounded(scale.min + stars(before)),
        during: rounded(scale.min + stars(during)),
        scale,
      },
      cost: stars(Math.max(0, lossOf(before, during))),
    }),
    ...(concentratedIn.length > 0 && { concentratedIn }),
    ...(position && { position }),
    quotes,
  };
}

function kindOf({ sign, baseline }: Finding): Alert['kind'] {
  if (sign.test === 'opinions') return 'ranking-change';
  if (sign.test === 'rating') return 'rating-drop';
  if (sign.test === 'volume') return 'volume-change';
  return baseline.count <= STRAY_COMPLAINTS ? 'new-complaint' : 'complaints-rising';
}

/** By month and not by day, so that runs which met the reviews in different orders mostly agree on it. */
export function idOf(productId: string, { sign, first }: Pick<Finding, 'sign' | 'first'>): string {
  const name = JSON.stringify([
    productId,
    'aspect' in sign ? sign.aspect : sign.test,
    spanOf('month', first).first,
  ]);
  return createHash('sha256').update(name).digest('hex').slice(0, 16);
}

function countsOf(history: History, finding: Finding, baseline: DaySpan) {
  const { sign, sample, first, last } = finding;
  const lastDay = history.volume.daysIn(finding).findLast((day) => countedOn(history, sign, day).length > 0);
  const to = formatTime(countedOn(history, sign, lastDay ?? last).at(-1)?.time ?? 0);
  if (sign.test !== 'rating') {
    const usual =
      sign.test === 'volume' ? finding.baseline.count / finding.baseline.reviews : shareOf(finding.baseline);
    return { to, observed: sample.count, expected: usual * sample.reviews };
  }
  const countIn = (span: DaySpan) =>
    history.volume.daysIn(span).reduce((sum, day) => sum + countedOn(history, sign, day).length, 0);
  const usualShare = countIn(baseline) / history.rated.between(baseline.first, first - 1);
  return { to, observed: countIn(finding), expected: usualShare * sample.reviews };
}

/** What the incident's first weeks show. */
function evidenceOf(history: History, finding: Finding, baseline: DaySpan) {
  const { sign, first } = finding;
  const opening = openingOf(finding);
  const counted = countedIn(history, sign, opening);
  const since = Math.min(first - JUST_BEFORE.days, history.volume.reachBack(first, JUST_BEFORE.reviews));
  const isCounted = new Set(counted);
  const others = history
    .reviewsIn({ first: Math.max(since, baseline.first), last: opening.last })
    .filter((review) => !isCounted.has(review));
  const falls = sign.test === 'volume' && !sign.rising;
  const quoted = (sign.test === 'rating' && troubleIn(history, opening, baseline, counted.length)) || sign;
  const shortfalls = counted.flatMap((review) => shortfallOf(review) ?? []);
  return {
    from: formatTime(counted[0].time ?? 0),
    quotes: falls ? [] : typicalQuotes(counted.filter(matcherOf(quoted)), quoted),
    // A fall of volume is concentrated where reviews used to come from.
    concentratedIn: falls ? concentrationsOf(others, counted) : concentrationsOf(counted, others),
    countedRating:
      shortfalls.length > 0
        ? 1 - shortfalls.reduce((sum, each) => sum + each) / shortfalls.length
        : undefined,
  };
}

function troubleIn(history: History, span: DaySpan, baseline: DaySpan, reviews: number): Sign | undefined {
  const fewest = Math.max(QUOTED_TROUBLE.reviews, QUOTED_TROUBLE.share * reviews);
  const days = clausesIn(history, span);
  const [group] = groupsAround(
    seedsOf(days, days, meanOfDays(clausesIn(history, baseline)), 0),
    days,
    fewest,
  );
  return group && { test: 'theme', centre: packVector(group.centre) };
}
