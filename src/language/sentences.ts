import type { Span } from '../messages/opinions.ts';
import { type Review, TEXT_FIELDS, type TextField } from '../messages/review.ts';
import { headingOf } from './headings.ts';
import { withoutMarkup } from './markup.ts';
import { readLabelled, readRoles } from './model-files.ts';
import type { Passage } from './tagger.ts';

export interface Sentence extends Span, Passage {}

/** Longer runs of text are cut, so that no later stage meets an endless sentence. */
export const MAX_SENTENCE_LENGTH = 600;
/** After this many characters, an ellipsis is a full stop rather than a pause. */
const FULL_THOUGHT_LENGTH = 50;

const isListed = readRoles('stops');

const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/g;
/** Its groups are a stop, a bullet, an item's number and a heading. */
const BOUNDARY = new RegExp(
  [
    new RegExp(
      `([.!?…。！？؟۔।॥]+["'”’)\\]」』）»]*|(?:${readLabelled('stops').get('ending')?.join('|')})(?= ))`,
    ),
    /([•●▪■◦·►➤]|\s[-*+](?=\s?[A-Za-z]))/,
    /(?<=^|[\s:])(\d\d?)(?:\.\)?|\))(?=\s?[A-Za-z])/,
    /(?<!(?:and|or|&|[Tt]he|[Nn]o|[Aa]ny) )\b([Pp]ros|[Cc]ons|PROS|CONS) ?:/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);
const LEADING_MARKS = /^[\s\u200b\-–—*+#>_=:;,.•●▪■◦·►➤]*/;
const WORDS = /[\p{L}\p{N}]/u;
const PICTURES = /\p{Extended_Pictographic}/u;

/** The sentences of a review's title, text, pros and cons, in that order, with blanks in place of markup. */
export function splitReview(review: Pick<Review, TextField>): Sentence[] {
  const sentences: Sentence[] = [];
  for (const field of TEXT_FIELDS) {
    const text = review[field];
    if (text) addSentences(sentences, withoutMarkup(text), field);
  }
  return sentences;
}

function addSentences(sentences: Sentence[], text: string, field: TextField): void {
  const fieldSide = field === 'pros' || field === 'cons' ? field : undefined;
  let side: Passage['side'] = fieldSide;
  let hasItems = false;
  for (const [start, line] of linesOf(text)) {
    const isListItem = /^\s*(?:[^\p{L}\s"'(]|$)/u.test(line);
    const isParagraph = start > 0 && /\n[\r ]*\n$/.test(text.slice(Math.max(0, start - 16), start));
    if (hasItems && isParagraph && !isListItem) side = fieldSide;
    for (const [pieceFrom, to] of piecesOf(line)) {
      let from = skipMarks(line, pieceFrom, to);
      const heading = headingOf(line.slice(from, to));
      if (heading) {
        side = heading.side ?? fieldSide;
        hasItems = false;
        from = skipMarks(line, from + heading.length, to);
      }
      const words = line.slice(from, to).trimEnd();
      if (!WORDS.test(words) && !PICTURES.test(words)) continue;
      hasItems = true;
      sentences.push({ field, from: start + from, to: start + from + words.length, text: words, side });
    }
  }
}

function skipMarks(line: string, from: number, to: number): number {
  return from + (LEADING_MARKS.exec(line.slice(from, to))?.[0].length ?? 0);
}

function linesOf(text: string): [start: number, line: string][] {
  const lines: [number, string][] = [];
  let start = 0;
  for (let mark = LINE_BREAK.exec(text); mark; mark = LINE_BREAK.exec(text)) {
    if (mark.index > start) lines.push([start, text.slice(start, mark.index)]);
    start = LINE_BREAK.lastIndex;
  }
  if (start < text.length) lines.push([start, text.slice(start)]);
  return lines;
}

type Piece = [from: number, to: number];

function piecesOf(line: string): Piece[] {
  const pieces: Piece[] = [];
  let from = 0;
  let lastNumber = 0;
  const cut = (to: number, next: number) => {
    addPiece(pieces, line, from, to);
    from = next;
  };
  BOUNDARY.lastIndex = 0;
  for (let match = BOUNDARY.exec(line); match; match = BOUNDARY.exec(line)) {
    const { index, 0: whole, 1: stop, 2: bullet, 3: digits, 4: heading } = match;
    const end = index + whole.length;
    if (stop) {
      if (endsSentence(line, from, index, end)) cut(end, end);
    } else if (heading) {
      cut(index, index);
    } else if (bullet) {
      // A dash starts an item only in a list whose last item started with the same dash.
      const mark = bullet.trim();
      const isDash = mark !== bullet;
      const opening = line.slice(from, from + 3).trimStart();
      if (!isDash || opening.startsWith(mark)) cut(index, index);
    } else {
      const number = Number(digits);
      const isFirst = index - from <= 1 || (number === 1 && /: ?$/.test(line.slice(index - 2, index)));
      if (isFirst || (lastNumber > 0 && number === lastNumber + 1)) {
        lastNumber = number;
        cut(index, end);
      } else BOUNDARY.lastIndex = index + digits.length;
    }
  }
  cut(line.length, line.length);
  return pieces;
}

function addPiece(pieces: Piece[], line: string, start: number, to: number): void {
  const last = pieces.at(-1);
  // An emoji after the stop belongs to the sentence that it comments on.
  if (last?.[1] === start && to - last[0] <= MAX_SENTENCE_LENGTH && !WORDS.test(line.slice(start, to))) {
    last[1] = to;
    return;
  }
  let from = start;
  while (to - from > MAX_SENTENCE_LENGTH) {
    const length = bestCut(line.slice(from, from + MAX_SENTENCE_LENGTH));
    pieces.push([from, from + length]);
    from += length;
  }
  pieces.push([from, to]);
}

function bestCut(text: string): number {
  for (const mark of ['; ', ', ', '，', '、', ' ']) {
    const at = text.lastIndexOf(mark);
    if (at > text.length / 2) return at + mark.length;
  }
  return /[\ud800-\udbff]$/.test(text) ? text.length - 1 : text.length;
}

/** Whether the punctuation at `[at, end)` closes the sentence that began at `from`. */
function endsSentence(line: string, from: number, at: number, end: number): boolean {
  const stop = line.slice(at, end);
  const after = line.slice(end, end + 12);
  const beforeCapital = /^\s*["'(]?\p{Lu}/u.test(after);
  if (/^\s?[,;]/.test(after)) return false;
  if (stop.startsWith('..') || stop[0] === '…') return beforeCapital || at - from > FULL_THOUGHT_LENGTH;
  if (stop.length > 1 && /["”)\]]$/.test(stop) && stop[0] <= '~') return beforeCapital || stop[0] === '.';
  if (stop !== '.') return true;

  const word = wordBefore(line, at);
  const lower = word.toLowerCase();
  if (isListed('title', lower)) return false;
  if (/^\d/.test(after)) return /^[a-z]{3,}$/.test(lower) && !isListed('numbered', lower);
  if (/^ \d/.test(after) && isListed('numbered', lower)) return false;
  if (
    word === '' &&
    /\d/.test(line[at - 1]) &&
    isListed('month', /^ ?(\p{L}*)/u.exec(after)?.[1].toLowerCase() ?? '')
  )
    return false;
  const next = /^[A-Za-zА-я]+/.exec(after)?.[0];
  if (next !== undefined) {
    const isInitialism =
      word.length <= 3 && next.length === 1 && (after[1] === '.' || /(?:^|\.)[^.']$/.test(word));
    return !isInitialism && lower !== 'www' && !isListed('suffix', next.toLowerCase());
  }
  const afterNumber = /\d ?$/.test(line.slice(Math.max(0, at - word.length - 2), at - word.length));
  return isListed('short', lower) || (afterNumber && isListed('unit', lower)) ? beforeCapital : true;
}

/** The letters and inner stops that end at `at`, as far back as any abbreviation reaches. */
function wordBefore(line: string, at: number): string {
  let from = at;
  while (from > 0 && at - from < 8 && /[A-Za-zÀ-ɏА-я.']/.test(line[from - 1])) from--;
  return line.slice(from, at);
}
