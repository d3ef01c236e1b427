import type { Tag } from '../tagger.ts';

const WORDS = new Intl.Segmenter('en', { granularity: 'word' });
/** Korean is read in pieces too, but there the rest of a word is mostly a particle, and no part of the term. */
const TWO_UNSPACED = /^[\p{sc=Han}\p{scx=Katakana}\p{sc=Hiragana}\p{sc=Thai}]{2}$/u;

/** The word that an offset falls inside, in Chinese, Japanese or Thai. */
function wordAround(text: string, at: number): { from: number; to: number } | undefined {
  if (!TWO_UNSPACED.test(text.slice(Math.max(at - 1, 0), at + 1))) return undefined;
  const word = WORDS.segment(text).containing(at);
  return word && word.index < at ? { from: word.index, to: word.index + word.segment.length } : undefined;
}

/** Widens tags that start or end inside a word. Two that then overlap become the first of them. */
export function onWholeWords(tags: readonly Tag[], text: string): Tag[] {
  const widened: Tag[] = [];
  for (const tag of tags) {
    const from = wordAround(text, tag.from)?.from ?? tag.from;
    const to = wordAround(text, tag.to)?.to ?? tag.to;
    const last = widened.at(-1);
    if (last && from < last.to) last.to = to;
    else widened.push({ ...tag, from, to });
  }
  return widened;
}
