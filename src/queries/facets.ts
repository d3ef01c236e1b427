import type { Resolved } from '../interpret/resolved.ts';
import type { Facets } from '../messages/api.ts';
import { formatTime } from '../messages/incoming.ts';
import { compareNames } from '../messages/names.ts';
import { compareVersions } from '../messages/versions.ts';
import { LANGUAGE } from '../messages/where.ts';
import { visitGradually } from '../store/gradually.ts';
import { LabelCounts } from '../store/label-counts.ts';

const MAX_VALUES = 200;
const MAX_NAMES = 100;

/** The commonest values of each label, but the latest versions. */
export async function facetsOf(
  reviews: Iterable<Resolved & { attributes?: Record<string, string> }>,
): Promise<Facets> {
  const sources = new LabelCounts('source');
  const versions = new LabelCounts('version');
  const languages = new LabelCounts('language');
  const attributes = new Map<string, { reviews: number; values: LabelCounts<string> }>();
  let [first, last] = [Infinity, -Infinity];
  let undated = 0;
  await visitGradually(reviews, (review) => {
    sources.add(review);
    versions.add(review);
    languages.add(review);
    for (const name in review.attributes) {
      const counts = attributes.get(name) ?? { reviews: 0, values: new LabelCounts(name) };
      attributes.set(name, counts);
      counts.reviews++;
      counts.values.add(review.attributes);
    }
    const { time } = review;
    if (time === undefined) undated++;
    else [first, last] = [Math.min(first, time), Math.max(last, time)];
  });
  attributes.delete(LANGUAGE);
  const allVersions = versions.ranked();
  const latest = new Set(allVersions.toSorted((a, b) => compareVersions(a.name, b.name)).slice(-MAX_VALUES));
  return {
    ...(first <= last && { from: formatTime(first), to: formatTime(last) }),
    undated,
    sources: sources.ranked().slice(0, MAX_VALUES),
    versions: allVersions.filter((version) => latest.has(version)),
    languages: languages.ranked(),
    attributes: [...attributes]
      .sort(([a, x], [b, y]) => y.reviews - x.reviews || compareNames(a, b))
      .slice(0, MAX_NAMES)
      .map(([name, { values }]) => ({ name, values: values.ranked().slice(0, MAX_VALUES) })),
  };
}
