import { TEXT_FIELDS, type TextField } from '../messages/review.ts';
import { textOf } from './columns/column.ts';
import type { Layout } from './columns/layout.ts';
import { asText, isBlank, wordsIn } from './values/cell.ts';
import words from './words/values.json' with { type: 'json' };

export type Texts = Partial<Record<TextField, string>>;

/** A heading such as "Response from the owner" that opens a line or a sentence, and is not part of one. */
const REPLY = new RegExp(
  String.raw`(^|[\n.!?…>] ?)[(\[]?(?:${words.replyHeadings.join('|')})(?= ?[:\n]| \(?\d| an? \w+ ago)`,
  'i',
);
const JOINING_LABELS = new Set(words.joiningLabels);
/** Fewer words may stand in two columns by chance. */
const LEAST_SHARED_WORDS = 3;

/** The cells of an export's title, text, pros and cons. */
export function writtenTexts(record: unknown, { columns }: Layout): Texts {
  const texts: Texts = {};
  for (const field of TEXT_FIELDS) {
    const text = columns[field] && asText(textOf(record, columns[field]));
    if (text) texts[field] = text;
  }
  return texts;
}

/** The reviewer's words, each once: with the further columns of prose, and without a reply that the shop added. */
export function ownTexts(
  written: Texts,
  record: unknown,
  { prose, columns }: Layout,
): { texts: Texts; hadReply: boolean } {
  const reply = REPLY.exec(written.text ?? '');
  const texts = { ...written };
  if (reply) texts.text = reply.input.slice(0, reply.index + reply[1].length).trim() || undefined;

  if (texts.text && (columns.pros || columns.cons)) {
    // A joined text holds the marks for empty cells too.
    const parts = [columns.pros, columns.cons, columns.title].map(
      (column) => column && textOf(record, column),
    );
    if (onlyJoins(texts.text, parts)) texts.text = undefined;
    for (const side of ['pros', 'cons'] as const) if (holds(texts.text, texts[side])) texts[side] = undefined;
  }
  for (const { field, column } of prose) {
    const text = asText(textOf(record, column));
    if (!text || isBlank(text) || TEXT_FIELDS.some((other) => holds(texts[other], text))) continue;
    texts[field] = texts[field] && !opensWith(text, texts[field]) ? `${texts[field]}\n\n${text}` : text;
  }
  if (texts.title && texts.text && opensWith(texts.text, texts.title)) texts.title = undefined;
  return { texts, hadReply: reply !== null };
}

const spaced = (text: string) => ` ${wordsIn(text).join(' ')} `;

function holds(whole: string | undefined, part: string | undefined): boolean {
  if (!whole || !part || part.length > 2 * whole.length) return false;
  return (
    whole === part || (wordsIn(part).length >= LEAST_SHARED_WORDS && spaced(whole).includes(spaced(part)))
  );
}

/** Sites make a title or a preview from a text's first words, and may cut the last of them short. */
function opensWith(text: string, start: string): boolean {
  if (text === start) return true;
  if (text[0] !== start[0]) return false;
  const opening = wordsIn(start.replace(/(\.\.\.|…) ?(read )?more$/i, ''));
  const isSame = wordsIn(text.slice(0, 2 * start.length))
    .join(' ')
    .startsWith(opening.join(' '));
  return isSame && opening.length >= LEAST_SHARED_WORDS;
}

/** Whether nothing but labels such as "liked:" is left of a text without these parts, of which it has a side. */
function onlyJoins(text: string, [pros, cons, title]: unknown[]): boolean {
  const whole = spaced(text);
  const without = (rest: string, part: unknown) => rest.replace(spaced(String(part ?? '')), ' ');
  const rest = [pros, cons, title].reduce<string>(without, whole);
  const isJoined = text.includes(':') || [pros, cons].some((side) => without(whole, side) !== whole);
  return isJoined && wordsIn(rest).every((word) => JOINING_LABELS.has(word)) && rest !== whole;
}
