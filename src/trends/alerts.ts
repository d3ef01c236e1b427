import { createHash } from 'node:crypto';
import type { Alert } from '../messages/alert.ts';
import { formatTime } from '../messages/incoming.ts';
import { compareNames } from '../messages/names.ts';
import { reviewTime } from '../messages/review.ts';
import { spanOf } from './calendar.ts';
import { countedIn, expectedOf, findIncidents, type Incident, openingOf } from './incidents.ts';
import { typicalQuotes } from './quotes.ts';
import { unusedId } from './reconcile.ts';
import type { Timeline } from './timeline.ts';

/** A complaint is new though its baseline holds a stray one. */
const STRAY_COMPLAINTS = 1;

/** Every incident in its final state, oldest first. */
export function findAlerts(timeline: Timeline, productId: string): Alert[] {
  const usedIds = new Set<string>();
  return findIncidents(timeline)
    .sort((a, b) => a.first - b.first || compareNames(a.aspect, b.aspect))
    .map((incident) => {
      const { aspect, series, related, position, sample, open } = incident;
      const { id, from, to, quotes } = timeline.memo.recall(`evidence ${series} ${aspect}`, incident, () => ({
        id: idOf(productId, incident),
        from: formatTime(timesOn(timeline, incident, incident.first).reduce((a, b) => Math.min(a, b))),
        to: formatTime(timesOn(timeline, incident, incident.last).reduce((a, b) => Math.max(a, b))),
        quotes: typicalQuotes(countedIn(timeline, incident, openingOf(incident)), aspect),
      }));
      return {
        type: 'alert',
        id: unusedId(id, usedIds),
        status: open ? 'open' : 'resolved',
        productId,
        kind: kindOf(incident),
        aspect,
        ...(related.length > 0 && { relatedAspects: related }),
        from,
        to,
        observed: sample.count,
        expected: Math.round(expectedOf(incident) * 10) / 10,
        reviews: sample.reviews,
        ...(position && { position }),
        quotes,
      };
    });
}

function kindOf({ series, baseline }: Incident): Alert['kind'] {
  if (series === 'opinions') return 'ranking-change';
  return baseline.count <= STRAY_COMPLAINTS ? 'new-complaint' : 'complaints-rising';
}

/** By month and not by day, so that runs which met the reviews in different orders mostly agree on it. */
function idOf(productId: string, { aspect, first }: Incident): string {
  const name = JSON.stringify([productId, aspect, spanOf('month', first).first]);
  return createHash('sha256').update(name).digest('hex').slice(0, 16);
}

function timesOn(timeline: Timeline, incident: Incident, day: number): number[] {
  return countedIn(timeline, incident, { first: day, last: day }).flatMap(
    (review) => reviewTime(review) ?? [],
  );
}
