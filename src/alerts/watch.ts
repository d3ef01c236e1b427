import { isDeepStrictEqual } from 'node:util';
import type { Resolved } from '../interpret/resolved.ts';
import type { Alert, AlertMark } from '../messages/alert.ts';
import { formatTime } from '../messages/incoming.ts';
import type { Themes } from '../messages/themes.ts';
import type { Steps } from '../ranking/steps.ts';
import { DAY_MS } from '../trends/calendar.ts';
import type { Timeline } from '../trends/timeline.ts';
import { type Described, findAlerts, MOST_ALERTS } from './alerts.ts';
import { History } from './history.ts';
import { marked } from './marks.ts';
import { reconcileAlerts } from './reconcile.ts';
import { countedBy, daysOf } from './signs.ts';
import { type Arrivals, silencesOf, withArrival } from './silence.ts';
import { LAPSE_DAYS } from './surges.ts';
import { withThemes } from './theme-names.ts';
import { prepareThemeSurges } from './theme-surges.ts';

/** A review from before the last few days is history. Stores take a day or two to show a new one. */
const RECENT_DAYS = 3;
/** An incident is live, and so waits for no history, if so many and such a share of its reviews are of the last day. */
const LIVE = { reviews: 5, share: 2 / 3 };
/** Old reviews that never stop coming are no backfill, and must not hold alerts for ever. */
const LONGEST_BACKFILL_MS = 3_600_000;
/**
 * An old review changes what was usual for a year after it, which takes long to search again in a large product.
 * So that search waits until such reviews pause, or for a minute. Their alerts would be held for longer anyway.
 */
const PUT_OFF = { fromReviews: 5000, pauseMs: 3000, mostMs: 60_000 };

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
  /** Set it to the stored ones, too. It is another array once it has changed. */
  arrivals: Arrivals = [];
  readonly #history: History;
  /** When old reviews began to come, and when they last did. */
  #backfill?: { began: number; last: number };
  /** The marks of the last search, unless a review has left since. */
  #searchedWith?: readonly AlertMark[];
  /** Since when the next search has been put off, and until when. */
  #putOff?: { since: number; until: number; product: Described };
  #preparing?: Iterator<void>;

  constructor(timeline: Timeline) {
    this.#history = new History(timeline);
  }

  add(review: Resolved): void {
    this.#history.add(review);
  }

  remove(review: Resolved): void {
    this.#history.remove(review);
    this.#searchedWith = undefined;
  }

  replace(before: Resolved, after: Resolved): void {
    this.#history.replace(before, after);
  }

  /** Goes on for about so long with the costly part of a search that was put off, and says whether that is done. */
  prepare(milliseconds: number, now: number): boolean {
    if (!this.#putOff || now < this.#putOff.until) return true;
    const until = performance.now() + milliseconds;
    this.#preparing ??= this.#search(this.#putOff.product);
    while (!this.#preparing.next().done) if (performance.now() > until) return false;
    return true;
  }

  /** Gives the alerts to announce, and the time at which to update again even if no review comes. */
  *update(refresh: Refresh): Steps<{ announce: Alert[]; wakeAt?: number }> {
    const { now, product, themes, marks = [], days, regrouped = false } = refresh;
    const holdUntil = this.#holdUntil(refresh);
    if (this.#mayPutOff(refresh)) {
      const since = this.#putOff?.since ?? now;
      this.#putOff = { since, until: Math.min(now + PUT_OFF.pauseMs, since + PUT_OFF.mostMs), product };
      return { announce: [], wakeAt: this.#putOff.until };
    }
    const hasNews = days?.length !== 0 || this.#putOff !== undefined;
    [this.#searchedWith, this.#putOff, this.#preparing] = [marks, undefined, undefined];

    const withMarks = (alerts: Alert[]) =>
      alerts.map((alert) => marked({ ...alert, acknowledgedAt: undefined, muted: undefined }, marks, now));
    if (days?.some((day) => !isOld(day, now))) this.arrivals = withArrival(this.arrivals, now);
    const silences = silencesOf(
      { volume: this.#history.volume, arrivals: this.arrivals, product, previous: this.alerts },
      now,
    );
    const found = [...(yield* findAlerts(this.#history, product)), ...silences.alerts].map(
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
        hasNews,
        regrouped,
        waitOf: (alert) =>
          now < holdUntil && !this.#isLive(alert, refresh) ? formatTime(holdUntil) : undefined,
        hasLostReviews: (alert) =>
          this.#history.reviewsIn(daysOf(alert)).filter(countedBy(alert)).length < alert.observed,
      },
    );
    this.alerts = alerts;
    const wakeAt = alerts.reduce((soonest, alert) => Math.min(soonest, nextChangeOf(alert)), silences.dueAt);
    return { announce, wakeAt: wakeAt < Infinity ? wakeAt : undefined };
  }

  /** The history keeps what it finds. Its second part is given up if a review changes meanwhile. */
  *#search(product: Described): Steps<void> {
    const history = this.#history;
    yield* prepareThemeSurges(history);
    const { changes } = history;
    const steps = findAlerts(history, product);
    while (history.changes === changes && !steps.next().done) yield;
  }

  #mayPutOff({ now, days, marks = [], regrouped, pauseMs }: Refresh): boolean {
    if (!days || regrouped || pauseMs === 0 || this.#history.volume.total < PUT_OFF.fromReviews) return false;
    if (!isDeepStrictEqual(marks, this.#searchedWith) || !days.every((day) => isOld(day, now))) return false;
    return this.#putOff ? now < this.#putOff.until : days.length > 0;
  }

  /** Half a history can look like an incident, as when an export is sorted by rating. */
  #holdUntil({ now, days = [], pauseMs }: Refresh): number {
    if (days.some((day) => isOld(day, now))) {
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

const isOld = (day: number, now: number) => day < Math.floor(now / DAY_MS) - RECENT_DAYS;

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
