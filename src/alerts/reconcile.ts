/** From the incidents that are found now and the alerts that were known, to the alerts to keep and to announce. */
import { type Alert, withoutWords } from '../messages/alert.ts';
import { formatTime } from '../messages/incoming.ts';
import { isSilence } from '../messages/silence.ts';
import { DAY_MS } from '../trends/calendar.ts';
import { areAlike, signsOf } from './signs.ts';

/** An incident that ended longer ago than this is history: it is listed, but nobody is told. */
const NEWS_MS = 7 * DAY_MS;
/** Late reviews can move an incident this far from where it was seen, and it is still the same one. */
const DRIFT_MS = 3 * DAY_MS;

export interface Circumstances {
  now: number;
  /** Whether reviews have changed since the last time, and whether the taxonomy has. */
  hasNews: boolean;
  regrouped: boolean;
  /** If an alert may be no more than what half a history looks like, the time until which it must wait. */
  waitOf(alert: Alert): string | undefined;
  /** Whether some of the reviews that an alert counted are no longer there to count. */
  hasLostReviews(alert: Alert): boolean;
}

export interface Reconciled {
  /** To store, and to give back as `previous`. */
  alerts: Alert[];
  announce: Alert[];
}

/**
 * Gives the incidents that are `found` the ids that they had in `previous`, and picks those to announce: a recent
 * incident once, and after that only a change of its status.
 */
export function reconcileAlerts(
  found: readonly Alert[],
  previous: readonly Alert[],
  { now, hasNews, regrouped, waitOf, hasLostReviews }: Circumstances,
): Reconciled {
  const announce: Alert[] = [];
  const announced = (alert: Alert): Alert => {
    if (alert.muted) return alert;
    const stamped = { ...alert, announcedAt: formatTime(now) };
    announce.push(stamped);
    return stamped;
  };
  const { earlier, absorbed } = pairUp(found, previous, regrouped);
  const usedIds = new Set(previous.map(({ id }) => id));

  const alerts = found.map((incident): Alert => {
    const known = earlier.get(incident);
    const alert = { ...incident, id: known?.id ?? unusedId(incident.id, usedIds) };
    if (known?.announcedAt) {
      const told = { ...alert, announcedAt: known.announcedAt };
      if (alert.status === known.status) return told;
      const waitingUntil = alert.reason === 'lapsed' ? undefined : waitOf(told);
      return waitingUntil
        ? { ...told, status: known.status, reason: known.reason, waitingUntil }
        : announced(told);
    }
    // What a new taxonomy brings to light is announced only when a new review adds to it.
    const hasGrown = hasNews && !regrouped && (!known || alert.observed > known.observed);
    const isNews =
      (hasGrown || (isSilence(alert) && !known) || known?.waitingUntil) &&
      now - Date.parse(alert.to) <= NEWS_MS;
    if (!isNews || alert.muted || alert.acknowledgedAt) return alert;
    const waitingUntil = waitOf(alert);
    return waitingUntil ? { ...alert, waitingUntil } : announced(alert);
  });

  // What nobody was told of just goes, so that a half-loaded history leaves no trace.
  const paired = new Set(earlier.values());
  for (const lost of previous.filter((alert) => alert.announcedAt && !paired.has(alert))) {
    if (lost.status === 'retracted') {
      alerts.push(lost);
      continue;
    }
    const wordless = { ...withoutWords(lost), waitingUntil: undefined };
    const cause = regrouped ? 'regrouped' : hasLostReviews(lost) ? 'reviews-removed' : 'outweighed';
    const reason = cause !== 'reviews-removed' && absorbed.has(lost) ? 'merged' : cause;
    const waitingUntil = cause === 'outweighed' && waitOf(lost);
    if (waitingUntil) alerts.push({ ...wordless, waitingUntil });
    else alerts.push(announced({ ...wordless, status: 'retracted', reason }));
  }
  return { alerts, announce };
}

/** Each found incident's earlier self. When two grow into one, it keeps an id that subscribers know. */
function pairUp(found: readonly Alert[], previous: readonly Alert[], regrouped: boolean) {
  const spans = previous.map((known) => ({ known, ...spanOf(known) }));
  const pairs = found.flatMap((incident) => {
    const span = spanOf(incident);
    return spans
      .filter((other) => overlap(span, other))
      .map(({ known, from }) => ({
        incident,
        known,
        standing: known.announcedAt === undefined ? 0 : known.status === 'retracted' ? 1 : 2,
        likeness: likenessOf(incident, known, regrouped),
        moved: Math.abs(from - span.from),
      }))
      .filter(({ likeness }) => likeness > 0);
  });
  pairs.sort((a, b) => b.standing - a.standing || b.likeness - a.likeness || a.moved - b.moved);

  const earlier = new Map<Alert, Alert>();
  const taken = new Set<Alert>();
  for (const { incident, known } of pairs) {
    if (earlier.has(incident) || taken.has(known)) continue;
    earlier.set(incident, known);
    taken.add(known);
  }
  return { earlier, absorbed: new Set(pairs.map(({ known }) => known)) };
}

/** 3 if they are led by the same sign, 2 if they share any, and 1 if one may be the other under a new name. */
function likenessOf(a: Alert, b: Alert, regrouped: boolean): number {
  const [ofA, ofB] = [signsOf(a), signsOf(b)];
  if (areAlike(ofA[0], ofB[0])) return 3;
  if (ofA.some((sign) => ofB.some((other) => areAlike(sign, other)))) return 2;
  const quoteAlike = a.quotes.some(({ reviewId }) => b.quotes.some((quote) => quote.reviewId === reviewId));
  return Number(quoteAlike || (regrouped && 'aspect' in ofA[0] && 'aspect' in ofB[0]));
}

interface TimeSpan {
  from: number;
  to: number;
}

export function spanOf({ from, to }: Pick<Alert, 'from' | 'to'>): TimeSpan {
  return { from: Date.parse(from), to: Date.parse(to) };
}

export function overlap(a: TimeSpan, b: TimeSpan): boolean {
  return a.from <= b.to + DRIFT_MS && b.from <= a.to + DRIFT_MS;
}

export function unusedId(wanted: string, usedIds: Set<string>): string {
  let id = wanted;
  for (let copy = 2; usedIds.has(id); copy++) id = `${wanted}-${copy}`;
  usedIds.add(id);
  return id;
}
