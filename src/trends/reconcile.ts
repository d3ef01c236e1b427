import type { Alert } from '../messages/alert.ts';
import { formatTime } from '../messages/incoming.ts';
import { DAY_MS } from './calendar.ts';

/** An incident that ended longer ago than this is history: it is listed, but nobody is told. */
const NEWS_MS = 7 * DAY_MS;
/** Late reviews can move an incident this far from where it was seen, and it is still the same one. */
const DRIFT_MS = 3 * DAY_MS;

/**
 * Gives the incidents that are `found` now the ids that they had in `previous`, and picks those to announce:
 * a recent incident once, and after that only a change of its status.
 */
export function reconcileAlerts(
  found: readonly Alert[],
  previous: readonly Alert[],
  now: number,
): { alerts: Alert[]; announce: Alert[] } {
  const announce: Alert[] = [];
  const announced = (alert: Alert): Alert => {
    const stamped = { ...alert, announcedAt: formatTime(now) };
    announce.push(stamped);
    return stamped;
  };
  const unclaimed = new Set(previous.toSorted((a, b) => claimOf(b) - claimOf(a)));
  const usedIds = new Set(previous.map(({ id }) => id));

  const alerts = found.map((incident) => {
    const known = [...unclaimed].find((alert) => isSameIncident(alert, incident));
    if (known) unclaimed.delete(known);
    const alert = { ...incident, id: known?.id ?? unusedId(incident.id, usedIds) };
    if (known?.announcedAt === undefined)
      return now - Date.parse(alert.to) <= NEWS_MS ? announced(alert) : alert;
    return alert.status === known.status ? { ...alert, announcedAt: known.announcedAt } : announced(alert);
  });

  // What nobody was told of just goes, so that a half-loaded history leaves no trace.
  for (const lost of unclaimed) {
    if (lost.status === 'retracted') alerts.push(lost);
    else if (lost.announcedAt) alerts.push(announced({ ...lost, status: 'retracted', quotes: [] }));
  }
  return { alerts, announce };
}

/** When two incidents grow into one, it keeps the id that subscribers know. */
function claimOf({ announcedAt, status }: Alert): number {
  if (announcedAt === undefined) return 0;
  return status === 'retracted' ? 1 : 2;
}

function isSameIncident(a: Alert, b: Alert): boolean {
  return (
    (a.aspect === b.aspect ||
      !!a.relatedAspects?.includes(b.aspect) ||
      !!b.relatedAspects?.includes(a.aspect)) &&
    Date.parse(a.from) <= Date.parse(b.to) + DRIFT_MS &&
    Date.parse(b.from) <= Date.parse(a.to) + DRIFT_MS
  );
}

function unusedId(wanted: string, usedIds: Set<string>): string {
  let id = wanted;
  for (let copy = 2; usedIds.has(id); copy++) id = `${wanted}-${copy}`;
  usedIds.add(id);
  return id;
}
