import { compareNames } from '../messages/names.ts';
import type { RatingScale } from '../messages/review.ts';
import { isTrouble, THEME_KINDS, type Theme, type Themes } from '../messages/themes.ts';
import { rounded } from '../ranking/rounded.ts';
import type { Steps } from '../ranking/steps.ts';
import { type Case, type Cost, costsOf } from './cost.ts';
import { type Entry, kindOf, type Member } from './member.ts';
import { nameOf, topicOf } from './names.ts';
import { periodsOf } from './periods.ts';
import type { Row } from './theme-index.ts';
import { commonest, quotesOf } from './wording.ts';

export type ThemeFigures = Pick<
  Themes,
  'reviews' | 'unhappy' | 'unexplained' | 'period' | 'periods' | 'themes' | 'hidden'
>;

/** An aspect is a theme's if it is mentioned in this share of its clauses. */
const ASPECT_SHARE = 0.2;
/** Standard deviations on each side of a 90% range. */
const RANGE = 1.645;
const ROWS_PER_STEP = 1000;

/** The clauses and the reviews in one theme. */
export interface Membership {
  members: Member[];
  rows: Row[];
}

export function* membershipsOf(rows: readonly Row[]): Steps<Map<Entry, Membership>> {
  const memberships = new Map<Entry, Membership>();
  for (const [place, row] of rows.entries()) {
    if (place % ROWS_PER_STEP === 0) yield;
    for (const member of row.members) {
      let membership = memberships.get(member.entry);
      if (!membership) {
        membership = { members: [], rows: [] };
        memberships.set(member.entry, membership);
      }
      membership.members.push(member);
      if (membership.rows.at(-1) !== row) membership.rows.push(row);
    }
  }
  return memberships;
}

export function isUnexplained({ unhappy, members }: Row, shown: (entry: Entry) => boolean): boolean {
  return unhappy && !members.some(({ entry }) => isTrouble(entry) && shown(entry));
}

/** The figures of the given themes among some reviews. */
export function* describe(
  rows: readonly Row[],
  memberships: ReadonlyMap<Entry, Membership>,
  scale: RatingScale,
  withIds = false,
): Steps<ThemeFigures> {
  const shown = (entry: Entry) => memberships.has(entry);
  const cases = casesOf(rows, shown);
  yield;
  const costs = costsOf(cases);
  yield;
  const { period, periods, count } = periodsOf(rows);
  const topics = new Set<string>();
  const themes: Theme[] = [];
  const largestFirst = [...memberships].sort(
    ([a, x], [b, y]) => y.rows.length - x.rows.length || compareNames(a.id, b.id),
  );
  for (const [entry, { members, rows: own }] of largestFirst) {
    yield;
    const { id, defined, formerIds } = entry;
    const name = nameOf(entry, members, topics);
    topics.add(topicOf(entry, name));
    themes.push({
      id,
      name,
      kind: kindOf(entry, members),
      aspect: aspectOf(members),
      defined: defined !== undefined,
      reviews: own.length,
      ...inStars(isTrouble(entry) ? costs.get(entry) : undefined, scale),
      trend: count(own),
      quotes: quotesOf(members),
      formerIds,
      reviewIds: withIds ? own.map(({ opinions }) => opinions.id).sort(compareNames) : undefined,
    });
  }
  const placeOf = (theme: Theme) => (isTrouble(theme) ? 0 : THEME_KINDS.indexOf(theme.kind));
  themes.sort((a, b) => placeOf(a) - placeOf(b) || (b.cost ?? 0) - (a.cost ?? 0));

  const unhappy = rows.filter((row) => row.unhappy);
  const unexplained = unhappy.filter((row) => isUnexplained(row, shown)).length;
  return {
    reviews: rows.length,
    unhappy: unhappy.length,
    unexplained: unhappy.length > 0 ? rounded(unexplained / unhappy.length) : null,
    period,
    periods,
    themes,
  };
}

function casesOf(rows: readonly Row[], shown: (entry: Entry) => boolean): Case[] {
  const cases: Case[] = [];
  for (const { rating, members, strays } of rows) {
    if (rating === undefined) continue;
    const troubles: Entry[] = [];
    for (const { entry } of members) {
      if (isTrouble(entry) && shown(entry) && !troubles.includes(entry)) troubles.push(entry);
    }
    cases.push({ rating, troubles, complains: strays || troubles.length > 0 });
  }
  return cases;
}

function inStars(cost: Cost | undefined, { min, max }: RatingScale): Pick<Theme, 'cost' | 'costInterval'> {
  if (!cost) return { cost: null, costInterval: null };
  const stars = (value: number) => rounded(Math.max(0, value) * (max - min));
  const reach = RANGE * Math.sqrt(Math.max(0, cost.variance));
  return { cost: stars(cost.value), costInterval: [stars(cost.value - reach), stars(cost.value + reach)] };
}

function aspectOf(members: readonly Member[]): string | null {
  const leader = commonest(members, ({ aspect }) => aspect);
  return leader && leader.count >= ASPECT_SHARE * members.length ? leader.name : null;
}
