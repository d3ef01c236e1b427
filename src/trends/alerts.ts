import { createHash } from 'node:crypto';
import type { Alert } from '../messages/alert.ts';
import { quote } from '../messages/opinions.ts';
import { findSurges, MIN_BASELINE_REVIEWS, MIN_COMPLAINTS, shareOf } from './surges.ts';
import { stancesOf } from './tally.ts';
import { type Timeline, timeOf } from './timeline.ts';

export { reconcileAlerts } from './reconcile.ts';

/** Every incident in its final state, oldest first. */
export function findAlerts(timeline: Timeline, productId: string): Alert[] {
  if (timeline.volume.total < MIN_BASELINE_REVIEWS + MIN_COMPLAINTS) return [];
  const alerts: Alert[] = [];
  for (const [aspect, complaints] of timeline.complaints) {
    if (complaints.total < MIN_COMPLAINTS) continue;
    for (const surge of findSurges(complaints, timeline.volume)) {
      const all = timeline.reviewsIn(surge);
      const counted = all
        .filter((review) => (stancesOf(review).get(aspect) ?? 0) < 0)
        .sort((a, b) => (a.id < b.id ? -1 : 1));
      const times = counted.flatMap((review) => timeOf(review) ?? []).sort();
      alerts.push({
        type: 'alert',
        id: createHash('sha256')
          .update(JSON.stringify([productId, aspect, surge.first]))
          .digest('hex')
          .slice(0, 16),
        status: surge.open ? 'open' : 'resolved',
        productId,
        kind: surge.baseline.complaints <= 1 ? 'new-complaint' : 'complaints-rising',
        aspect,
        from: times[0],
        to: times[times.length - 1],
        observed: counted.length,
        expected: Math.round(shareOf(surge.baseline) * all.length * 10) / 10,
        reviews: all.length,
        quotes: counted.slice(0, 3).flatMap((review) => {
          const mention = review.mentions.find(
            (each) => each.aspect === aspect && each.polarity === 'negative',
          );
          return mention ? quote(review, mention.sentence, aspect) : [];
        }),
      });
    }
  }
  return alerts.sort((a, b) => Date.parse(a.from) - Date.parse(b.from) || (a.id < b.id ? -1 : 1));
}
