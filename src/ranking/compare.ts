import type { Comparison } from '../messages/comparison.ts';
import type { Method } from '../messages/ranking.ts';
import { rankSlice, type Side } from './slice.ts';

export function compare(a: Side, b: Side, method: Method): Comparison {
  const [first, second] = [rankSlice(a, method), rankSlice(b, method)];
  const plain = (a: number, b: number) => ({ a, b, beyondNoise: false });
  return {
    type: 'comparison',
    a: { slice: a.slice, ranking: first },
    b: { slice: b.slice, ranking: second },
    meanRating:
      first.meanRating === null || second.meanRating === null
        ? null
        : plain(first.meanRating, second.meanRating),
    aspects: first.aspects.flatMap((one) => {
      const other = second.aspects.find(({ id }) => id === one.id);
      if (other === undefined) return [];
      const apart = one.interval[0] > other.interval[1] || other.interval[0] > one.interval[1];
      return {
        id: one.id,
        importance: { a: one.importance, b: other.importance, beyondNoise: apart },
        impact: plain(one.impact, other.impact),
        praiseShare: plain(one.positive / first.reviews, other.positive / second.reviews),
        complaintShare: plain(one.negative / first.reviews, other.negative / second.reviews),
      };
    }),
  };
}
