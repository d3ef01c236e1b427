import type { RatingScale } from '../../messages/review.ts';
import words from '../words/values.json' with { type: 'json' };
import { parseNumber, shortText } from './cell.ts';

export interface Rating {
  value: number;
  /** The top of the scale, where the cell states it. */
  outOf?: number;
}

const NUMBER = String.raw`\d+(?:[.,]\d+)?`;
const OUT_OF = new RegExp(
  `^([^\\d-]*)(${NUMBER})(\\D*?)(?:${words.outOf.join('|')})\\s*(\\d+)(?:[.,]0)?(\\D*)$`,
);
const JAPANESE_OUT_OF = new RegExp(`^(\\d+)つ星のうち(${NUMBER})$`);
const WITH_WORDS = new RegExp(`^(\\D*)(?<!^-| -)(${NUMBER})(\\D*)$`);
const SAID_TWICE = new RegExp(`(?<= )(${NUMBER})\\s+\\1$`);
const AROUND = new Set(words.aroundRating);
const SCALE_WORDS = new Set(words.scaleWords);
const FIVE_POINTS = new Map(
  words.fivePoints.flatMap((names, index) => names.map((name) => [name, index + 1])),
);

/** Reads 4, "4,5", "4.0 out of 5 stars", "8/10", "80%", "5 - Excellent", "Very likely - 10", "★★★★☆", "FOUR" and "Very satisfied". */
export function parseRating(cell: unknown): Rating | undefined {
  const value = parseNumber(cell);
  if (value !== undefined) return { value };
  // A scraped page may say it twice, once for screen readers: "Scored 8.0 8.0".
  const text = shortText(cell).replaceAll('\ufe0f', '').replace(SAID_TWICE, '$1');

  // `shortText` has turned ½ into 1⁄2.
  const [, full, half, empty] = /^([★⭐]+)(1⁄2)?(☆*)$/.exec(text) ?? [];
  if (full) {
    const halves = half ? 1 : 0;
    return { value: full.length + halves / 2, ...(empty && { outOf: full.length + halves + empty.length }) };
  }
  const named = FIVE_POINTS.get(text.replace(/[ _]?stars?$/, ''));
  if (named) return { value: named, outOf: 5 };

  const fraction = OUT_OF.exec(text);
  if (fraction && onlyRatingWords(`${fraction[1]} ${fraction[3]} ${fraction[5]}`))
    return ratingOf(fraction[2], fraction[4]);
  const japanese = JAPANESE_OUT_OF.exec(text);
  if (japanese) return ratingOf(japanese[2], japanese[1]);

  const [, before = '', number, after = ''] = WITH_WORDS.exec(text) ?? [];
  if (number === undefined) return undefined;
  const isAfterLabel = namesPoint(before) || /\p{L}{2} (?:[-–=] |\()$/u.test(before);
  if (isAfterLabel ? !/\p{L}/u.test(after) : onlyRatingWords(before) && namesPoint(after))
    return ratingOf(number);
  if (before.includes('-') || !onlyRatingWords(before)) return undefined;
  if (after.trim() === '%') return ratingOf(number, '100');
  // A spreadsheet turns 4/5 into 4-May, which is no label.
  const isLabelled = /^\s*[-–=:(]\s*(ok|bad|\p{L}{4})/u.test(after);
  return isLabelled || onlyRatingWords(after) ? ratingOf(number) : undefined;
}

function ratingOf(value = '', outOf?: string): Rating | undefined {
  const rating = { value: Number(value.replace(',', '.')), ...(outOf && { outOf: Number(outOf) }) };
  return rating.outOf !== undefined && (rating.outOf < 2 || rating.outOf > 100) ? undefined : rating;
}

/** Whether a few words label a point on a survey's scale: "Not at all likely". */
function namesPoint(text: string): boolean {
  const label = text.match(/\p{L}+/gu) ?? [];
  return label.length <= 4 && SCALE_WORDS.has(label.at(-1) ?? '');
}

function onlyRatingWords(text: string): boolean {
  return !/[$€£<>]/.test(text) && (text.match(/\p{L}+/gu) ?? []).every((word) => AROUND.has(word));
}

/** Reads "1-10", "0 to 10", "-2..2", or "10" for 1 to 10. */
export function parseScale(cell: unknown): RatingScale | undefined {
  const match = /^(?:(-?\d+(?:\.\d+)?)\s*(?:-|–|to|\.\.|:|,)\s*)?(\d+(?:\.\d+)?)$/.exec(shortText(cell));
  const scale = match && { min: Number(match[1] ?? 1), max: Number(match[2]) };
  return scale && scale.min < scale.max ? scale : undefined;
}

/** The scale in a column's name, as in "Score (0-10)", "rating out of 10" or "On a scale of 1 to 7, …". */
export function scaleInName(name: string): { min?: number; max: number } | undefined {
  const range = /(?<![\d.])([01])[ _]?(?:-|–|to)[ _]?(\d{1,3})(?!\d)/i.exec(name);
  const top = range?.[2] ?? /(?:out.?of|\/).?(\d{1,3})(?!\d)/i.exec(name)?.[1];
  return Number(top) > 1 ? { ...(range && { min: Number(range[1]) }), max: Number(top) } : undefined;
}
