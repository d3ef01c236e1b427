import type { Resolved } from '../interpret/resolved.ts';
import type { Alert, AlertMark } from '../messages/alert.ts';
import { formatTime } from '../messages/incoming.ts';
import type { Themes } from '../messages/themes.ts';
import { DAY_MS } from '../trends/calendar.ts';
import type { Timeline } from '../trends/timeline.ts';
import { type Described, findAlerts, MOST_ALERTS } from './alerts.ts';
import { History } from './history.ts';
import { marked } from './marks.ts';
import { reconcileAlerts } from './reconcile.ts';
import { countedBy, daysOf } from './signs.ts';
import { LAPSE_DAYS } from './surges.ts';
import { withThemes } from './theme-names.ts';

/** A review from before the last few days is history. Stores take a day or two to show a new one. */
const RECENT_DAYS = 3;
/** An incident is live, and so waits for no history, if so many and such a share of its reviews are of the last day. */
const LIVE = { reviews: 5, share: 2 / 3 };
/** Old reviews that never stop coming are no backfill, and must not hold alerts for ever. */
const LONGEST_BACKFILL_MS = 3_600_000;

export interface Refresh {
  now: number;
  product: Described;
  themes?: Pick<Themes, 'catalogue' | 'themes'>;
  marks?: readonly AlertMark[];
  /** The days of review time that changed. A finite job has none: all of its reviews are new. */
  days?: readonly number[];
  regrouped?: boolean;
  /** How long old reviews must have stopped coming before a history is taken to be whole. */
  pauseMs: number;
}

/** Keeps one product's alerts in step with its reviews. Give it the reviews that its timeline gets. */
export class AlertWatch {
  /** Set it to the stored ones, so that their ids carry on. */
  alerts: Alert[] = [];
  readonly #history: History;
  /** When old reviews began to come, and when they last did. */
  #backfill?: { began: number; last: number };

  constructor(timeline: Timeline) {
    this.#history = new History(timeline);
  }

  add(review: Resolved): void {
    this.#history.add(review);
  }

  remove(review: Resolved): void {
    this.#history.remove(review);
  }

  replace(before: Resolved, after: Resolved): void {
    this.#history.replace(before, after);
  }

  /** Gives the alerts to announce, and the time at which to update again even if no review comes. */
  update(refresh: Refresh): { announce: Alert[]; wakeAt?: number } {
    const { now, product, themes, marks = [], days, regrouped = false } = refresh;
    const holdUntil = this.#holdUntil(refresh);
    const withMarks = (alerts: Alert[]) =>
      alerts.map((alert) => marked({ ...alert, acknowledgedAt: undefined, muted: undefined }, marks, now));
    const found = findAlerts(this.#history, product).map(
      (alert): Alert =>
        alert.status === 'open' && now >= lapseOf(alert)
          ? { ...alert, status: 'resolved', reason: 'lapsed' }
          : alert,
    );
    // An alert that later ones have pushed off the list just goes.
    const oldest =
      found.length < MOST_ALERTS ? -Infinity : Math.min(...found.map((alert) => daysOf(alert).last));
    const previous = this.alerts.filter((alert) => alert.status === 'open' || daysOf(alert).last > oldest);
    const { alerts, announce } = reconcileAlerts(
      withMarks(themes ? withThemes(found, themes) : found),
      withMarks(previous),
      {
        now,
        hasNews: days?.length !== 0,
        regrouped,
        waitOf: (alert) =>
          now < holdUntil && !this.#isLive(alert, refresh) ? formatTime(holdUntil) : undefined,
        hasLostReviews: (alert) =>
          this.#history.reviewsIn(daysOf(alert)).filter(countedBy(alert)).length < alert.observed,
      },
    );
    this.alerts = alerts;
    const wakeAt = alerts.reduce((soonest, alert) => Math.min(soonest, nextChangeOf(alert)), Infinity);
    return { announce, wakeAt: wakeAt < Infinity ? wakeAt : undefined };
  }

  /** Half a history can look like an incident, as when an export is sorted by rating. */
  #holdUntil({ now, days = [], pauseMs }: Refresh): number {
    const isOld = (day: number) => day < Math.floor(now / DAY_MS) - RECENT_DAYS;
    if (days.some(isOld)) {
      const goesOn = this.#backfill && now < this.#backfill.last + pauseMs;
      this.#backfill = { began: (goesOn && this.#backfill?.began) || now, last: now };
    }
    if (this.#backfill)
      return Math.min(this.#backfill.last + pauseMs, this.#backfill.began + LONGEST_BACKFILL_MS);
    // After a restart, the stored alerts say how long they were to wait.
    const stored = this.alerts.find(({ waitingUntil }) => waitingUntil)?.waitingUntil;
    return stored ? Math.min(Date.parse(stored), now + pauseMs) : 0;
  }

  #isLive(alert: Alert, { now, days = [] }: Refresh): boolean {
    const yesterday = Math.floor(now / DAY_MS) - 1;
    if (alert.announcedAt || !days.some((day) => day >= yesterday)) return false;
    const lastDay = this.#history
      .reviewsIn({ first: yesterday, last: Infinity })
      .filter((review) => (review.time ?? 0) > now - DAY_MS)
      .filter(countedBy(alert));
    return lastDay.length >= Math.max(LIVE.reviews, LIVE.share * alert.observed);
  }
}

/** When the clock alone will next change an alert. */
function nextChangeOf(alert: Alert): number {
  const { waitingUntil, status, muted } = alert;
  if (waitingUntil) return Date.parse(waitingUntil);
  return Math.min(
    status === 'open' ? lapseOf(alert) : Infinity,
    muted?.until ? Date.parse(muted.until) : Infinity,
  );
}

function lapseOf({ to }: Alert): number {
  return Date.parse(to) + LAPSE_DAYS * DAY_MS;
}
