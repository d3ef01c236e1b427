import type { Alert } from './alert.ts';

/** What happened, in a line. */
export function headlineOf({ kind, aspect, position }: Alert): string {
  if (kind === 'new-complaint') return `New complaint: ${aspect}`;
  if (kind === 'complaints-rising') return `Complaints rising: ${aspect}`;
  const before = position?.before ? ` from #${position.before}` : '';
  return `Ranking change: ${aspect} rose${before} to #${position?.after}`;
}

/** The figures behind the headline, as a sentence. */
export function evidenceOf({ kind, observed, expected, reviews, from, to, relatedAspects }: Alert): string {
  const [first, last] = [from, to].map((time) => time.slice(0, time.indexOf('T')));
  const days = first === last ? `on ${first}` : `from ${first} to ${last}`;
  const verb = kind === 'ranking-change' ? 'gave an opinion on it' : 'complained';
  const related = relatedAspects ? ` They also name ${relatedAspects.join(', ')}.` : '';
  return `${observed} of ${reviews} reviews ${verb} ${days}, against ${expected} expected.${related}`;
}
