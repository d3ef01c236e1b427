/** The HTML, BBCode and Markdown in a review, which are not the reviewer's words. */
import { decodeHTMLStrict } from 'entities';
import TAGS from './tags.json' with { type: 'json' };

const tagAmong = (names: string) =>
  new RegExp(
    String.raw`(?:<|&lt;)\/?(?:${names})(?:\s+[\w-]+=[^<>]{0,1000}?|\s*\/)?\s?(?:>|&gt;)|\[\/?(?:${names})(?:=[^[\]]{0,1000})?\]`,
    'gi',
  );

const HAS_MARKUP = /[<[&*_~]/;
/** Such a tag encloses an address. */
const MEDIA = new RegExp(
  String.raw`\[(${TAGS.media.join('|')})(?:=[^[\]]{0,200})?\][^[]{0,1000}\[\/\1\]`,
  'gi',
);
const BREAK = tagAmong('br');
const BLOCK = tagAmong(`${TAGS.block.join('|')}|\\*`);
const INLINE = tagAmong(TAGS.inline.join('|'));
/** Markdown's **bold** and its like, but not the stars in "f**k" or "5* hotel". */
const EMPHASIS =
  /(?<![\p{L}\p{N}*_~])(\*{1,3}|__|~~)(?=[\p{L}\p{N}])([^*_~\n]{1,300})(?<=\S)\1(?![\p{L}\p{N}*])/gu;
/** Stars after these hide the rest of a word, or give a grade: "sh**", "5**". */
const STARRED = String.raw`(?<!(?<![\p{L}\p{N}/])(?:[A-Z\d]|${TAGS.starred.join('|')}))`;
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]`;
/** One end of a stretch in bold, as a sentence that is cut out of a review can have. */
const HALF_BOLD = new RegExp(
  [
    String.raw`(?<![\p{L}\p{N}*])\*{2,3}(?=[^\s*])`,
    String.raw`(?<=[^\s*])${STARRED}\*{2,3}(?![\p{L}\p{N}*])`,
    String.raw`(?<=${UNSPACED})\*{2,3}(?!\*)`,
  ].join('|'),
  'giu',
);
const LINK = /\[([^[\]\n]{1,300})\]\(https?:[^\s()]{1,1000}\)/g;
/** With the rest of its word, as in "don&#39;t". */
const ENTITY = /(&#?\w{2,8};)(\p{L}*)/gu;

const NO_WIDTH = '\u200b';
/** A line separator, unlike a second line feed, starts no paragraph. */
export const lineEnd = (text: string) => '\u2028'.padStart(text.length);

/** A text with `blank` in place of each character of its tags, so offsets into it hold for the text as written. */
export function blankTags(text: string, blank = NO_WIDTH): string {
  if (!HAS_MARKUP.test(text)) return text;
  const blanks = (tag: string) => blank.repeat(tag.length);
  return text
    .replace(MEDIA, blanks)
    .replace(LINK, (link, words) => (blank + words).padEnd(link.length, blank))
    .replace(BREAK, (tag) => '\n'.padStart(tag.length))
    .replace(BLOCK, lineEnd)
    .replace(INLINE, blanks)
    .replace(EMPHASIS, (_, mark, words) => blanks(mark) + words + blanks(mark))
    .replace(HALF_BOLD, blanks)
    .replace(ENTITY, (whole, entity, rest) => decodeEntity(whole, entity, rest, blank));
}

/** A piece of a blanked text, without the room that its tags took. */
export function closeUp(blanked: string): string {
  return blanked
    .replaceAll(NO_WIDTH, '')
    .replace(/ {2,}/g, ' ')
    .replace(/ ?\u2028(?: ?\u2028)*/g, '\n');
}

/** A review's words as a person is shown them. */
export function withoutTags(text: string): string {
  return (HAS_MARKUP.test(text) ? closeUp(blankTags(text)) : text).trim();
}

/** A letter or an apostrophe stays joined to its word, and spaces of no width make up the length. */
function decodeEntity(whole: string, entity: string, rest: string, blank: string): string {
  const character = decodeHTMLStrict(entity);
  if (blank !== NO_WIDTH && /^[\s"“”]$/.test(character)) return blank.repeat(entity.length) + rest;
  const isInWord = /\p{L}/u.test(character) || (/['’]/.test(character) && rest.length <= 2);
  return isInWord
    ? (character + rest).padEnd(whole.length, NO_WIDTH)
    : character.padEnd(entity.length, NO_WIDTH) + rest;
}
