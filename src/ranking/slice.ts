import { z } from 'zod';
import type { Resolved } from '../interpret/resolved.ts';
import type { Slice } from '../messages/comparison.ts';
import { UsageError } from '../messages/errors.ts';
import { languageCode } from '../messages/languages.ts';
import type { Ranking } from '../messages/ranking.ts';
import { inVersions } from '../messages/versions.ts';
import { conditionsOf, LANGUAGE, type Where } from '../messages/where.ts';
import type { RatedOpinions } from './opinion-table.ts';

type Placed = Pick<
  Resolved,
  'productId' | 'category' | 'source' | 'version' | 'language' | 'attributes' | 'time'
>;
export type SliceOpinions = RatedOpinions & Placed;

/** A slice of a product that may be ranked over a window. Dates in the slice replace the window. */
export type Scope = Slice & Pick<Ranking, 'window'>;

export const isWhole = (slice: Slice) =>
  Object.values(slice).every((value) => value === undefined || value.length === 0);

export const windowOf = ({ from, to, window }: Scope) =>
  from === undefined && to === undefined ? window : undefined;

const Day = z.iso.date();
const Moment = z.iso.datetime({ offset: true });

/** The first and last millisecond of a year, a month, a day or a moment. Without a zone it is in UTC. */
function spanOf(text: string): [first: number, last: number] {
  const moment = [text, `${text}Z`].find((each) => Moment.safeParse(each).success);
  if (moment) return [Date.parse(moment), Date.parse(moment)];
  const parts = [`${text}-01-01`, `${text}-01`, text];
  const unit = parts.findIndex((day) => Day.safeParse(day).success);
  if (unit < 0) {
    throw new UsageError(
      `${JSON.stringify(text)} is not a time. Write 2026, 2026-05, 2026-05-04 or 2026-05-04T10:00:00Z.`,
    );
  }
  const first = new Date(parts[unit]);
  const next = [first.getUTCFullYear(), first.getUTCMonth(), first.getUTCDate()];
  next[unit]++;
  return [first.getTime(), new Date(first).setUTCFullYear(next[0], next[1], next[2]) - 1];
}

function meets(where: Where): (review: Placed) => boolean {
  const conditions = [...conditionsOf(where)];
  for (const [key, values] of conditions) {
    if (key === '' || values.includes('')) {
      throw new UsageError(
        `${JSON.stringify(where)} is nothing to slice by. Give KEY=VALUE, as in country=DE or language=de.`,
      );
    }
    if (key === LANGUAGE && !values.every(languageCode)) {
      throw new UsageError('Give a language by its two-letter code, as in language=de.');
    }
  }
  return ({ language, attributes }) =>
    conditions.every(([key, values]) =>
      values.includes((key === LANGUAGE ? language : attributes?.[key]) ?? ''),
    );
}

/** A review with no date is in no period, and in every window. */
export function inSlice(scope: Scope): (review: Placed) => boolean {
  const { productId, category, source, version, from, to, where } = scope;
  const window = windowOf(scope);
  const windowStart = window ? Date.parse(window.from) : -Infinity;
  const first = from === undefined ? -Infinity : spanOf(from)[0];
  const last = to === undefined ? Infinity : spanOf(to)[1];
  if (first > last)
    throw new UsageError(`The period from ${from} to ${to} ends before it starts. Swap the two.`);
  const meetsConditions = meets(where);
  const isOfVersion = version === undefined ? undefined : inVersions(version);
  return (review) => {
    if (productId !== undefined && review.productId !== productId) return false;
    if (category !== undefined && review.category !== category) return false;
    if (source !== undefined && review.source !== source) return false;
    if (isOfVersion && !isOfVersion(review.version)) return false;
    if (!meetsConditions(review)) return false;
    const { time } = review;
    if (from === undefined && to === undefined) return time === undefined || time >= windowStart;
    return time !== undefined && time >= first && time <= last;
  };
}

/** A slice's ranking is not published, so it has no version. A category's goes by the category's name. */
export function headOf(slice: Slice): Pick<Ranking, 'type' | 'productId' | 'version'> {
  return { type: 'ranking', productId: slice.productId ?? slice.category ?? 'all', version: 0 };
}
