import { decodeHTMLStrict } from 'entities';
import { readLabelled } from './model-files.ts';

const LISTS = readLabelled('markup');
const anyOf = (label: string) =>
  (LISTS.get(label) ?? []).map((entry) => entry.replace(/[[\]()]/g, '\\$&')).join('|');
const tagAmong = (names: string) =>
  new RegExp(
    String.raw`(?:<|&lt;)\/?(?:${names})(?:\s+[\w-]+=[^<>]{0,1000}?|\s*\/)?\s?(?:>|&gt;)|\[\/?(?:${names})(?:=[^[\]]{0,1000})?\]`,
    'gi',
  );

const HAS_MARKUP = /[<[&*_~]/;
const MEDIA = new RegExp(String.raw`\[(${anyOf('media')})(?:=[^[\]]{0,200})?\][^[]{0,1000}\[\/\1\]`, 'gi');
const BREAK = tagAmong('br');
const BLOCK = tagAmong(`${anyOf('block')}|\\*`);
const INLINE = tagAmong(anyOf('inline'));
/** Markdown's **bold** and its like, but not the stars in "f**k" or "5* hotel". */
const EMPHASIS =
  /(?<![\p{L}\p{N}*_~])(\*{1,3}|__|~~)(?=[\p{L}\p{N}])([^*_~\n]{1,300})(?<=\S)\1(?![\p{L}\p{N}*])/gu;
const LINK = /\[([^[\]\n]{1,300})\]\(https?:[^\s()]{1,1000}\)/g;
/** With the rest of its word, as in "don&#39;t". */
const ENTITY = /(&#?\w{2,8};)(\p{L}*)/gu;

const EMPTY_BOX = new RegExp(anyOf('empty'));
const TICKED_BOX = new RegExp(`(?:${anyOf('ticked')})\ufe0f?`, 'g');
const BOX = `(?:${anyOf('empty')}|${anyOf('ticked')})`;
const UNTICKED_ITEM = new RegExp(`(?:${anyOf('empty')}).*?(?=${BOX}|$)`, 'gm');
/** "---{ Graphics }---", or a line of a few words, above a box. */
const CHECKLIST_HEADING = new RegExp(
  String.raw`(?:[-=~]{2,9} ?[{[][^{}[\]\n]{1,40}[}\]] ?[-=~]{2,9}|^(?! {0,9}${BOX})[^\n.!?:]{1,30}:?$)(?=\s{1,40}${BOX})`,
  'gm',
);

const spaces = (text: string) => ' '.repeat(text.length);
/** A line separator, unlike a second line feed, starts no paragraph. */
const lineEnd = (text: string) => '\u2028'.padStart(text.length);

/**
 * A text with blanks in place of its HTML, BBCode and Markdown, and of a checklist's lines that are not ticked.
 * It keeps its length, so offsets into it hold for the text as it was written.
 */
export function withoutMarkup(text: string): string {
  const plain = HAS_MARKUP.test(text) ? withoutTags(text) : text;
  // Without both kinds, the boxes are only bullets.
  if (!EMPTY_BOX.test(plain) || plain.search(TICKED_BOX) < 0) return plain;
  return plain
    .replace(CHECKLIST_HEADING, lineEnd)
    .replace(UNTICKED_ITEM, lineEnd)
    .replace(TICKED_BOX, lineEnd);
}

function withoutTags(text: string): string {
  return text
    .replace(MEDIA, spaces)
    .replace(LINK, (link, words) => ` ${words}`.padEnd(link.length))
    .replace(BREAK, (tag) => '\n'.padStart(tag.length))
    .replace(BLOCK, lineEnd)
    .replace(INLINE, spaces)
    .replace(EMPHASIS, (_, mark, words) => spaces(mark) + words + spaces(mark))
    .replace(ENTITY, decodeEntity);
}

/** A letter or an apostrophe stays joined to its word, and spaces of no width make up the length. */
function decodeEntity(whole: string, entity: string, rest: string): string {
  const character = decodeHTMLStrict(entity);
  if (/^[\s"“”]$/.test(character)) return spaces(entity) + rest;
  const isInWord = /\p{L}/u.test(character) || (/['’]/.test(character) && rest.length <= 2);
  return isInWord
    ? (character + rest).padEnd(whole.length, '\u200b')
    : character.padEnd(entity.length, '\u200b') + rest;
}
