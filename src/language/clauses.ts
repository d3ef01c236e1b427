import { readLabels } from './model-files.ts';

/** The fewest characters on each side of a cut. A list's items are short: "low pay, long hours". */
const LEAST_BESIDE_MARK = 7;
/** A Chinese character is about a word. */
const LEAST_BESIDE_WIDE_MARK = 4;
const LEAST_BESIDE_WORD = 12;
/** A run of words with no mark or conjunction is cut at a space once it is this long. */
const LONGEST = 160;

const CONJUNCTIONS = [...readLabels('clauses').keys()].join('|');
/** Its group is a mark, after which the next clause starts. Otherwise that starts at a conjunction. */
const BOUNDARY = new RegExp(
  String.raw`((?:,(?!\d)|;|:(?= )|\.{2,}|[…，；、،]| [-–—]+ | (?=\()|\)(?= ))[\s,.]*)| (?=(?:${CONJUNCTIONS}) )`,
  'gi',
);

/** The offsets at which a sentence's clauses start. The first is 0. */
export function clauseStarts(sentence: string): number[] {
  const starts = [0];
  let from = 0;
  const cutLongRun = (to: number) => {
    while (to - from > LONGEST) {
      const space = sentence.indexOf(' ', from + LONGEST / 2);
      if (space < 0 || to - space < LEAST_BESIDE_WORD) return;
      from = space + 1;
      starts.push(from);
    }
  };
  BOUNDARY.lastIndex = 0;
  for (let match = BOUNDARY.exec(sentence); match; match = BOUNDARY.exec(sentence)) {
    const isWide = match[0][0] === '，' || match[0][0] === '；';
    const least = isWide ? LEAST_BESIDE_WIDE_MARK : match[1] ? LEAST_BESIDE_MARK : LEAST_BESIDE_WORD;
    const next = BOUNDARY.lastIndex;
    if (match.index - from < least || sentence.length - next < least) continue;
    cutLongRun(match.index);
    from = next;
    starts.push(from);
  }
  cutLongRun(sentence.length);
  return starts;
}
