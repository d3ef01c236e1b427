import { compareNames } from '../messages/names.ts';
import type { AnswerIndex } from './answer-index.ts';

/** Shorter words are too often one letter from another word. */
const SHORTEST = 5;

/** One letter added, dropped or changed, or two neighbours swapped. */
function oneSlipApart(a: string, b: string): boolean {
  if (Math.abs(a.length - b.length) > 1) return false;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const restsAgree = (inA: number, inB: number) => a.slice(at + inA) === b.slice(at + inB);
  const swapped = a[at] === b[at + 1] && a[at + 1] === b[at] && restsAgree(2, 2);
  return swapped || restsAgree(1, 1) || restsAgree(1, 0) || restsAgree(0, 1);
}

/** The product's commonest stem among those that `stem` is or may be a slip for. */
export function respell(stem: string, { postings }: AnswerIndex): string {
  if (stem.length < SHORTEST || /\d/.test(stem)) return stem;
  const near = [...postings].filter(([other]) => oneSlipApart(stem, other));
  near.sort(([a, left], [b, right]) => right.sentences - left.sentences || compareNames(a, b));
  return near[0]?.[0] ?? stem;
}
