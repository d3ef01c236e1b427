import { type Review, TEXT_FIELDS, type TextField } from '../messages/review.ts';
import { readLabelled } from './model-files.ts';

type Texts = Pick<Review, TextField>;

const MARKS = readLabelled('translations');
const markOf = (label: string) => new RegExp(`[(（](?:${MARKS.get(label)?.join('|')})[)）]`);
const [TRANSLATION, ORIGINAL] = [markOf('translation'), markOf('original')];

const blank = (text: string) => '\n'.repeat(text.length);

/**
 * A review that holds a store's translation, as its two versions. Each is blank where the other stands, so
 * offsets hold. The translation runs from its mark to the original's, or to the end where the original came first.
 */
export function versionsOf(review: Texts): { original: Texts; translation?: Texts } {
  let versions: { original: Texts; translation: Texts } | undefined;
  for (const field of TEXT_FIELDS) {
    const text = review[field] ?? '';
    const mark = TRANSLATION.exec(text);
    if (!mark) continue;
    const from = mark.index + mark[0].length;
    const next = ORIGINAL.exec(text.slice(from));
    const translated = text.slice(from, next ? from + next.index : undefined);
    const [before, after] = [
      text.slice(0, mark.index),
      text.slice(from + translated.length + (next?.[0].length ?? 0)),
    ];
    const between = blank(text.slice(before.length, text.length - after.length));
    versions ??= { original: { ...review }, translation: { ...review } };
    versions.translation[field] = blank(text.slice(0, from)) + translated;
    // An export may have cut the original off.
    versions.original[field] = (before + after).trim()
      ? before + between + after
      : versions.translation[field];
  }
  return versions ?? { original: review };
}
