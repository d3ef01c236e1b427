import type { Steps } from '../ranking/steps.ts';
import type { History } from './history.ts';
import { findPromotion } from './leaders.ts';
import { matcherOf } from './signs.ts';
import { type Finding, openingOf, SurgeFinder } from './surges.ts';

const BARS = { complaints: { count: 5, surprise: 9, added: 4 }, opinions: { count: 20, surprise: 9 } };

/** Surges of complaints about an aspect, and of opinions that bring one to the fore. */
export function* findAspectSurges(history: History): Steps<Finding[]> {
  const complaints = yield* surgesOf(history, 'complaints');
  const promotions: Finding[] = [];
  for (const [aspect, surges] of yield* surgesOf(history, 'opinions')) {
    for (const surge of surges) {
      const { first, last } = openingOf(surge);
      if (complaints.get(aspect)?.some((other) => other.first <= last && other.last >= first)) continue;
      const position = findPromotion(history, aspect, surge);
      if (position) promotions.push({ ...surge, position });
      yield;
    }
  }
  return [...complaints.values(), promotions].flat();
}

function surgesOf(history: History, test: keyof typeof BARS): Steps<Map<string, Finding[]>> {
  const bar = BARS[test];
  return history.scan<Map<string, Finding[]>>(test, function* (span, before) {
    const found = new Map<string, Finding[]>();
    for (const [aspect, { [test]: counts }] of history.aspects) {
      if (counts.total < bar.count) continue;
      const earlier = before?.get(aspect);
      if (!earlier && counts.newest < span.first) continue;
      const sign = { test, aspect };
      const matches = matcherOf(sign);
      const momentsOn = (day: number) => history.momentsOn(day, (review) => (matches(review) ? 1 : 0));
      const finder = new SurgeFinder({ counts, volume: history.volume, bar, momentsOn });
      const surges = finder.scan(span, earlier).map((surge) => ({ ...surge, sign }));
      if (surges.length > 0) found.set(aspect, surges);
      yield;
    }
    return found;
  });
}
