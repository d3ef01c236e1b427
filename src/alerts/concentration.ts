import type { Resolved } from '../interpret/resolved.ts';
import type { Concentration } from '../messages/alert.ts';
import { compareNames } from '../messages/names.ts';
import { rounded } from '../ranking/rounded.ts';
import { surpriseOf } from './shares.ts';

/** A value must hold this share of the reviews, at these odds and this surprise against the others. */
const BAR = { share: 0.5, oddsRatio: 3, surprise: 5 };
const MOST_NAMED = 3;

/** The versions, sources, languages and attributes that some reviews have far more often than others. */
export function concentrationsOf(reviews: readonly Resolved[], others: readonly Resolved[]): Concentration[] {
  const ofOthers = countValues(others);
  const found = [...countValues(reviews)].flatMap(([label, values]) => {
    const [value, count] = [...values].sort((a, b) => b[1] - a[1] || compareNames(a[0], b[0]))[0];
    // Reviews without the label say nothing of it: a source may only have begun to give it.
    const usual = {
      count: ofOthers.get(label)?.get(value) ?? 0,
      reviews: [...(ofOthers.get(label)?.values() ?? [])].reduce((sum, each) => sum + each, 0),
    };
    const surprise = surpriseOf({ count, reviews: reviews.length }, usual, BAR.oddsRatio);
    const share = count / reviews.length;
    if (share < BAR.share || surprise < BAR.surprise) return [];
    return {
      surprise,
      label,
      value,
      share: rounded(share),
      usualShare: rounded(usual.count / usual.reviews),
    };
  });
  return found
    .sort((a, b) => b.surprise - a.surprise || compareNames(a.label, b.label))
    .slice(0, MOST_NAMED)
    .map(({ surprise: _surprise, ...concentration }) => concentration);
}

function countValues(reviews: readonly Resolved[]): Map<string, Map<string, number>> {
  const labels = new Map<string, Map<string, number>>();
  const count = (label: string, value: string | undefined) => {
    if (value === undefined) return;
    const values = labels.get(label);
    if (values) values.set(value, (values.get(value) ?? 0) + 1);
    else labels.set(label, new Map([[value, 1]]));
  };
  for (const { attributes, version, source, language } of reviews) {
    for (const label in attributes) count(label, attributes[label]);
    count('version', version);
    count('source', source);
    count('language', language);
  }
  return labels;
}
