import { blankTags, lineEnd } from '../messages/tags.ts';
import { readLabelled } from './model-files.ts';

const LISTS = readLabelled('markup');
const anyOf = (label: string) =>
  (LISTS.get(label) ?? []).map((entry) => entry.replace(/[[\]()]/g, '\\$&')).join('|');

const EMPTY_BOX = new RegExp(anyOf('empty'));
const TICKED_BOX = new RegExp(`(?:${anyOf('ticked')})\ufe0f?`, 'g');
const BOX = `(?:${anyOf('empty')}|${anyOf('ticked')})`;
const UNTICKED_ITEM = new RegExp(`(?:${anyOf('empty')}).*?(?=${BOX}|$)`, 'gm');
/** "---{ Graphics }---", or a line of a few words, above a box. */
const CHECKLIST_HEADING = new RegExp(
  String.raw`(?:[-=~]{2,9} ?[{[][^{}[\]\n]{1,40}[}\]] ?[-=~]{2,9}|^(?! {0,9}${BOX})[^\n.!?:]{1,30}:?$)(?=\s{1,40}${BOX})`,
  'gm',
);

/**
 * A text with blanks in place of its HTML, BBCode and Markdown, and of a checklist's lines that are not ticked.
 * It keeps its length, so offsets into it hold for the text as it was written.
 */
export function withoutMarkup(text: string): string {
  const plain = blankTags(text, ' ');
  // Without both kinds, the boxes are only bullets.
  if (!EMPTY_BOX.test(plain) || plain.search(TICKED_BOX) < 0) return plain;
  return plain
    .replace(CHECKLIST_HEADING, lineEnd)
    .replace(UNTICKED_ITEM, lineEnd)
    .replace(TICKED_BOX, lineEnd);
}
