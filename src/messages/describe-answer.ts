import type { Answer, Subject } from './summary.ts';

/** What the counted reviews have in common. */
const COUNTED: Record<Subject, string> = {
  topic: 'on this',
  problems: 'with these problems',
  requests: 'with these requests',
  praise: 'with this praise',
  rivals: 'that name these rivals',
  leaving: 'from people who say that they have left, or will',
  change: 'in the later period',
  overview: 'with these themes',
};

const NOTHING: Partial<Record<Subject, string>> = {
  requests: 'No request recurs in these reviews',
  rivals: 'No rival recurs in these reviews',
  leaving: 'No review tells of leaving',
};

/** The words that follow an answer's count of reviews. */
export function countedIn({ about, aspect }: Answer): string {
  return aspect === undefined ? COUNTED[about] : `on “${aspect}”`;
}

/**
 * How the counted reviews of a topic stand on it, unless they are `divided`. Other answers count a review by its
 * verdict on the whole product, which would only puzzle beside a request or a change.
 */
export function stanceIn({ about, reviews, positive, negative }: Answer) {
  if (about !== 'topic') return undefined;
  return negative === reviews ? 'Complaints' : positive === reviews ? 'Praise' : 'divided';
}

export function nothingIn({ about }: Answer): string {
  return NOTHING[about] ?? 'No review speaks to this';
}
