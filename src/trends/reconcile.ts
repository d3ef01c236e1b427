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
  const earlier = pairUp(found, previous);
  const usedIds = new Set(previous.map(({ id }) => id));

  const alerts = found.map((incident) => {
    const known = earlier.get(incident);
    const alert = { ...incident, id: known?.id ?? unusedId(incident.id, usedIds) };
    if (known?.announcedAt === undefined)
      return now - Date.parse(alert.to) <= NEWS_MS ? announced(alert) : alert;
    return alert.status === known.status ? { ...alert, announcedAt: known.announcedAt } : announced(alert);
  });

  // What nobody was told of just goes, so that a half-loaded history leaves no trace.
  const paired = new Set(earlier.values());
  for (const lost of previous.filter((alert) => !paired.has(alert))) {
    if (lost.status === 'retracted') alerts.push(lost);
    else if (lost.announcedAt) alerts.push(announced({ ...lost, status: 'retracted', quotes: [] }));
  }
  return { alerts, announce };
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
