import type { Alert } from '../messages/alert.ts';
import { formatTime } from '../messages/incoming.ts';
import { DAY_MS } from './calendar.ts';

/** An incident that ended longer ago than this is history: it is listed, but nobody is told. */
const NEWS_MS = 7 * DAY_MS;
/** Late reviews can move an incident this far from where it was seen, and it is still the same one. */
const DRIFT_MS = 3 * DAY_MS;
/** How long old reviews must have stopped coming before a history is taken to be whole. */
const BACKFILL_PAUSE_MS = 3000;

export interface Reconciled {
  /** To store, and to give back as `previous`. */
  alerts: Alert[];
  announce: Alert[];
  /** An announcement waits for the hold to end, so reconcile again then even if no review comes. */
  held: boolean;
}

/**
 * The time until which to hold new alerts, given the days that have just changed; 0 if all are recent.
 * Half a history can look like an incident, as when an export is sorted by rating.
 */
export function holdAfter(days: Iterable<number>, now: number): number {
  for (const day of days) if ((day + 1) * DAY_MS < now - NEWS_MS) return now + BACKFILL_PAUSE_MS;
  return 0;
}

/**
 * Gives the incidents that are `found` now the ids that they had in `previous`, and picks those to announce:
 * a recent incident once, and after that only a change of its status.
 */
export function reconcileAlerts(
  found: readonly Alert[],
  previous: readonly Alert[],
  now: number,
  holdUntil = 0,
): Reconciled {
  const announce: Alert[] = [];
  const announced = (alert: Alert): Alert => {
    const stamped = { ...alert, announcedAt: formatTime(now) };
    announce.push(stamped);
    return stamped;
  };
  const earlier = pairUp(found, previous);
  const usedIds = new Set(previous.map(({ id }) => id));
  let held = false;

  const alerts = found.map((incident) => {
    const known = earlier.get(incident);
    const alert = { ...incident, id: known?.id ?? unusedId(incident.id, usedIds) };
    if (known?.announcedAt) {
      return alert.status === known.status ? { ...alert, announcedAt: known.announcedAt } : announced(alert);
    }
    if (now - Date.parse(alert.to) > NEWS_MS) return alert;
    if (now >= holdUntil) return announced(alert);
    held = true;
    return alert;
  });

  // What nobody was told of just goes, so that a half-loaded history leaves no trace.
  const paired = new Set(earlier.values());
  for (const lost of previous.filter((alert) => !paired.has(alert))) {
    if (lost.status === 'retracted') alerts.push(lost);
    else if (lost.announcedAt) alerts.push(announced({ ...lost, status: 'retracted', quotes: [] }));
  }
  return { alerts, announce, held };
}

/** Each found incident's earlier self. When two grow into one, it keeps an id that subscribers know. */
function pairUp(found: readonly Alert[], previous: readonly Alert[]): Map<Alert, Alert> {
  const byAspect = new Map<string, Alert[]>();
  for (const known of previous) {
    for (const aspect of aspectsOf(known)) byAspect.set(aspect, [...(byAspect.get(aspect) ?? []), known]);
  }
  const pairs = found.flatMap((incident) =>
    aspectsOf(incident)
      .flatMap((aspect) => byAspect.get(aspect) ?? [])
      .filter((known) => touches(known, incident) && touches(incident, known))
      .map((known) => ({
        incident,
        known,
        standing: known.announcedAt === undefined ? 0 : known.status === 'retracted' ? 1 : 2,
        renamed: Number(known.aspect !== incident.aspect),
        moved: Math.abs(Date.parse(known.from) - Date.parse(incident.from)),
      })),
  );
  pairs.sort((a, b) => b.standing - a.standing || a.renamed - b.renamed || a.moved - b.moved);

  const earlier = new Map<Alert, Alert>();
  const taken = new Set<Alert>();
  for (const { incident, known } of pairs) {
    if (earlier.has(incident) || taken.has(known)) continue;
    earlier.set(incident, known);
    taken.add(known);
  }
  return earlier;
}

function aspectsOf({ aspect, relatedAspects = [] }: Alert): string[] {
  return [aspect, ...relatedAspects];
}

function touches(a: Alert, b: Alert): boolean {
  return Date.parse(a.from) <= Date.parse(b.to) + DRIFT_MS;
}

export function unusedId(wanted: string, usedIds: Set<string>): string {
  let id = wanted;
  for (let copy = 2; usedIds.has(id); copy++) id = `${wanted}-${copy}`;
  usedIds.add(id);
  return id;
}
