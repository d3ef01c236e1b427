import type { Facets } from '../messages/api.ts';
import { formatTime } from '../messages/incoming.ts';
import type { Opinions } from '../messages/opinions.ts';
import { reviewTime } from '../messages/review.ts';
import { LabelCounts } from '../store/label-counts.ts';

const MAX_VALUES = 200;

export function facetsOf(reviews: Iterable<Opinions>): Facets {
  const sources = new LabelCounts('source');
  const versions = new LabelCounts('version');
  const languages = new LabelCounts('language');
  let [first, last] = [Infinity, -Infinity];
  for (const opinions of reviews) {
    sources.add(opinions);
    versions.add(opinions);
    languages.add(opinions);
    const time = reviewTime(opinions);
    if (time !== undefined) [first, last] = [Math.min(first, time), Math.max(last, time)];
  }
  return {
    ...(first <= last && { from: formatTime(first), to: formatTime(last) }),
    sources: sources.ranked().slice(0, MAX_VALUES),
    versions: versions.ranked().slice(0, MAX_VALUES),
    languages: languages.ranked(),
  };
}
