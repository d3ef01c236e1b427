import type { Steps } from '../ranking/steps.ts';
import { type History, shortfallOf } from './history.ts';
import { type Finding, SurgeFinder } from './surges.ts';

/** The rise is 0.3 stars of five. A rating also falls when its happy reviews stop coming. */
const BAR = { count: 3, surprise: 7.5, rise: 0.075, evenIfQuiet: true };

/** A fall of the mean rating is a surge of the share of its scale by which reviews fall short of the top. */
export function findRatingDrops(history: History): Steps<Finding[]> {
  const finder = new SurgeFinder({
    counts: history.shortfall,
    volume: history.rated,
    bar: BAR,
    momentsOn: (day) => history.momentsOn(day, shortfallOf),
  });
  return history.scan<Finding[]>('rating', function* (span, before) {
    yield;
    return finder.scan(span, before).map((surge) => ({
      sign: { test: 'rating', below: 1 - surge.baseline.count / surge.baseline.reviews },
      // A fall that was known keeps its sign, which remembers the reviews that it has counted.
      ...surge,
    }));
  });
}
