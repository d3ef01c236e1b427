import type { Facets } from '../messages/api.ts';
import type { Slice } from '../messages/comparison.ts';
import { compareVersions, inVersions } from '../messages/versions.ts';
import { DAY_MS, dateAt } from '../trends/calendar.ts';

/** A stretch of time or some versions that a question names, and what came just before. */
export interface Period {
  slice: Slice;
  before: Slice | undefined;
}

const MONTH_NAME = new Intl.DateTimeFormat('en', { month: 'long', timeZone: 'UTC' });
const MONTHS = Array.from({ length: 12 }, (_, month) =>
  MONTH_NAME.format(Date.UTC(2000, month)).toLowerCase(),
);
const DAYS_IN: Record<string, number> = { day: 1, week: 7, month: 30, quarter: 91, year: 365 };
const YEAR = String.raw`(?:19|20)\d\d`;
const PLACING = 'in|during|since|after|before|between|and|from|to|than|with|versus|vs';

/** A year or a month counts only after a word that places it: "the 2015 model" and "it may break" name no time. */
const PHRASE = new RegExp(
  String.raw`(?:\b(?<placing>${PLACING}|over|of|for) )?\b(?:${[
    `(?<=(?:${PLACING}) )(?<month>${MONTHS.flatMap((name) => [name, name.slice(0, 3)]).join('|')})(?: (?:of )?(?<ofYear>${YEAR}))?`,
    `q(?<quarter>[1-4])(?: (?:of )?(?<quarterYear>${YEAR}))?`,
    String.raw`(?<=(?:${PLACING}) )(?<year>${YEAR})(?:-(?<yearMonth>0[1-9]|1[0-2]))?(?![-.]\d)`,
    String.raw`(?:the (?:last|past) (?<count>\d{1,3}) |(?:the )?(?:last|past|this) )(?<unit>day|week|month|quarter|year)s?`,
    '(?<recent>recently|lately)',
    '(?:the |our )?(?<latest>latest|last|newest) (?:version|release|update)',
    String.raw`(?<label>(?:version|release|update) |v)?(?<version>\d+(?:\.\d+)+|(?<=version )\d+)`,
  ].join('|')})\b`,
  'gi',
);

export const mayNamePeriod = (query: string) => query.search(PHRASE) >= 0;

/** Takes the times and versions out of a question. A time without a year, or a relative one, is counted back from the newest review. */
export function readPeriod(query: string, facets: Facets): { rest: string; period?: Period } {
  const periods: Period[] = [];
  const rest = query.replace(PHRASE, (phrase, ...captures) => {
    const named: Record<string, string | undefined> = captures.at(-1);
    // Where no review names its version, "the latest release" can only mean "recently".
    const isOfVersions = named.version || (named.latest && facets.versions.length > 0);
    const period = isOfVersions ? versionsOf(named, facets) : timeOf(named, facets);
    if (period) periods.push(period);
    return period ? '' : phrase;
  });
  const startOf = ({ slice }: Period) => slice.version ?? slice.from ?? '';
  const [first, second] = periods.sort((a, b) => compareVersions(startOf(a), startOf(b)));
  return { rest, period: second ? { slice: second.slice, before: first.slice } : first };
}

function versionsOf(
  { placing, label, version }: Record<string, string | undefined>,
  facets: Facets,
): Period | undefined {
  const known = facets.versions.map(({ name }) => name).sort(compareVersions);
  const wanted = version ?? known.at(-1);
  if (wanted === undefined) return undefined;
  const own = known.includes(wanted) ? wanted : `${wanted}..${wanted}`;
  // "Bluetooth 5.0" names no version of the product.
  if (!known.some(label ? Boolean : inVersions(own))) return undefined;
  const isLater = inVersions(`${wanted}..`);
  const previous = known.includes(wanted)
    ? known[known.indexOf(wanted) - 1]
    : known.findLast((name) => !isLater(name));
  const isOpen = /since|after/i.test(placing ?? '');
  if (/before/i.test(placing ?? ''))
    return previous ? { slice: { version: `..${previous}` }, before: undefined } : undefined;
  return {
    slice: { version: isOpen ? `${wanted}..` : own },
    before: previous === undefined ? undefined : { version: isOpen ? `..${previous}` : previous },
  };
}

function timeOf(named: Record<string, string | undefined>, { to }: Facets): Period | undefined {
  if (to === undefined) return undefined;
  const end = (Math.floor(Date.parse(to) / DAY_MS) + 1) * DAY_MS;
  const [previous, start, next] = boundsOf(named, end);
  const placing = named.placing?.toLowerCase();
  if (placing === 'before') return { slice: { to: dateAt(start - 1) }, before: undefined };
  if (placing !== 'since' && placing !== 'after')
    return { slice: daysFrom(start, next), before: daysFrom(previous, start) };
  const from = placing === 'after' ? next : start;
  return { slice: { from: dateAt(from) }, before: daysFrom(from - Math.max(end - from, DAY_MS), from) };
}

/** When the like period before it starts, when it starts, and when the next does. `end` is the midnight after the newest review. */
function boundsOf(named: Record<string, string | undefined>, end: number): number[] {
  const { month, ofYear, quarter, quarterYear, year, yearMonth, count = 1, unit = 'quarter' } = named;
  const inMonths = (length: number, first: number, given?: string) => {
    const newest = new Date(end - 1);
    const whole = given ? Number(given) : newest.getUTCFullYear() - Number(first > newest.getUTCMonth());
    return [-1, 0, 1].map((step) => Date.UTC(whole, first + step * length));
  };
  if (month)
    return inMonths(
      1,
      MONTHS.findIndex((name) => name.startsWith(month.toLowerCase())),
      ofYear,
    );
  if (quarter) return inMonths(3, 3 * (Number(quarter) - 1), quarterYear);
  if (year) return yearMonth ? inMonths(1, Number(yearMonth) - 1, year) : inMonths(12, 0, year);
  const length = Math.max(Number(count), 1) * DAYS_IN[unit.toLowerCase()] * DAY_MS;
  return [end - 2 * length, end - length, end];
}

const daysFrom = (start: number, next: number): Slice => ({ from: dateAt(start), to: dateAt(next - 1) });
