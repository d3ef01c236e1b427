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

export function nothingIn({ about }: Answer): string {
  return NOTHING[about] ?? 'No review speaks to this';
}
