import { DAY_MS } from '../../trends/calendar.ts';
import words from '../words/values.json' with { type: 'json' };
import { parseNumber, shortText } from './cell.ts';

export const DATE_ORDERS = ['dmy', 'mdy', 'ymd'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** A date such as 03/04/2021, which is not known until the file's order is. */
export interface UnorderedDate {
  written: string;
  numbers: number[];
  /** Milliseconds from midnight UTC. */
  clock: number;
}

/** Milliseconds since 1970, or a date that waits for its order. */
export type DateReading = number | UnorderedDate;

const HOUR = 3_600_000;
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);

/** What `Date.parse` can be trusted with: it rolls 30 February over, and takes a time without a zone as local. */
const PLAIN_ISO = /^20\d\d-\d\d-(?:0[1-9]|1\d|2[0-8])(?:T\d\d:\d\d:\d\d(?:\.\d+)?Z)?$/;
/** "17:05:30.5 +01:00", "17h05", "17時05分" or "5 p.m. (PST)". */
const CLOCK =
  /(?<![\d:])(\d{1,2})(?:[:h時时](\d\d)(?::(\d\d(?:[.,]\d+)?))?|(?:\.(\d\d))?(?= ?[ap]\.?m\b))\s*(?:([ap])\.?\s?m\b\.?)?\s*\(?([a-z]{1,4}\b)?\s*(?:([+-])(\d{1,2}):?(\d\d)?(?!\d))?/;
/** A whole day among other numbers: with the year first, in numbers with the year last, or with a month's name. */
const DAY =
  /(?<!\d[-/.]?)(?:\d{4}\D{1,2}\d\d?\D{1,2}\d\d?(?!\d)|\d\d?([-/.])\d\d?\1(?:\d{4}|\d\d(?!\1\d))(?!\d)|(?:\d\d?\D{0,8}\p{L}{3,}\D{1,6}|\p{L}{3,}\W{1,2}\d\d?\D{1,4})\d{4}(?!\d))/u;
/** ISO 8601 without separators, and the way .NET writes a Unix time. */
const WRAPPED_NUMBER = /^(?:(\d{8})t(\d{6})z?|\/date\((\d+)(?:[+-]\d{4})?\)\/)$/;
const AGO = new RegExp(`(?<!\\p{L})(?:${words.ago.join('|')})(?!\\p{L})|前$`, 'u');
/** Most files give only the day, so the same few dates keep coming. */
const recent = new Map<string, DateReading | undefined>();
const RECENT_DATES = 5000;
const ZONE_HOURS = new Map(Object.entries(words.zoneHours));

/** Reads ISO 8601, Unix times, spreadsheet day numbers, and dates in numbers or words, within a sentence too. */
export function parseDate(cell: unknown): DateReading | undefined {
  if (typeof cell === 'string' && PLAIN_ISO.test(cell)) return Date.parse(cell) || fromText(shortText(cell));
  const number = parseNumber(cell);
  if (number !== undefined) return fromNumber(number);
  const text = shortText(cell);
  if (recent.size > RECENT_DATES) recent.clear();
  if (!recent.has(text)) recent.set(text, fromText(text));
  return recent.get(text);
}

/** "2 weeks ago" is no date, since the day of the export is unknown, but it stands among dates. */
export function isRelativeDate(cell: unknown): boolean {
  const text = shortText(cell);
  return text.length <= 30 && AGO.test(text);
}

export function inOrder({ numbers, clock }: UnorderedDate, order: DateOrder): number | undefined {
  const [year, month, day] = [...'ymd'].map((part) => numbers[order.indexOf(part)]);
  return timeOf(year, month, day, clock);
}

function fromNumber(number: number): number | undefined {
  if (number >= 30_000 && number < 70_000)
    return SPREADSHEET_EPOCH + Math.round((number * DAY_MS) / 1000) * 1000;
  const packed = /^((?:19|20)\d\d)(\d\d)(\d\d)(?:(\d\d)(\d\d)(\d\d))?$/.exec(String(number));
  if (packed) {
    const [, year, month, day, hour = '00', minute = '00', second = '00'] = packed;
    return fromText(`${year}-${month}-${day} ${hour}:${minute}:${second}`) as number | undefined;
  }
  // A Unix time in seconds, or in thousandths, millionths or billionths of one: only one lands in 1985 to 2096.
  return [1e3, 1, 1e-3, 1e-6]
    .map((unit) => Math.round(number * unit))
    .find((time) => time >= 5e11 && time < 4e12);
}

/** A time of day that cannot be read counts as midnight, so that it does not cost the day. */
function fromText(text: string): DateReading | undefined {
  const wrapped = WRAPPED_NUMBER.exec(text);
  if (wrapped) return fromNumber(Number(wrapped.slice(1).join('')));
  const time = CLOCK.exec(text);
  const clock = (time && clockOf(time)) ?? 0;
  const rest = time ? text.replace(time[0], ` ${time[6] ?? ''} `) : text;
  return fromDay(rest, clock) ?? fromDay(DAY.exec(rest)?.[0] ?? '', clock);
}

function fromDay(rest: string, clock: number): DateReading | undefined {
  const digits = rest.match(/\d+/g) ?? [];
  const numbers = digits.map(Number);
  const yearAt = digits.findIndex(({ length }) => length === 4);
  const others = numbers.filter((_, index) => index !== yearAt);
  // Some programs write the year 0001 for no date. A quarter or a week is not a month.
  if (digits.length > 3 || others.some((number) => number > 99) || numbers[yearAt] < 1900) return undefined;
  if (/\b[qw]\d/.test(rest)) return undefined;

  if (digits.length === 3) {
    if (yearAt === 0) return timeOf(numbers[0], numbers[1], numbers[2], clock);
    const date = { written: rest.trim(), numbers, clock };
    return yearAt !== 1 && DATE_ORDERS.some((order) => inOrder(date, order) !== undefined) ? date : undefined;
  }
  if (digits.length === 0 || (digits.length === 1 && yearAt < 0)) return undefined;
  const names = rest.replace(/\D*$/, '').match(/\p{L}{3,}/gu) ?? [];
  if (names.length === 0) return yearAt < 0 ? undefined : timeOf(numbers[yearAt], others[0], 1, clock);
  const month = monthIn(names);
  if (yearAt >= 0) return timeOf(numbers[yearAt], month, others[0] ?? 1, clock);
  return digits[1]?.length === 2 && !/\d \p{L}+ ago/u.test(rest)
    ? timeOf(numbers[1], month, numbers[0], clock)
    : undefined;
}

function clockOf(match: RegExpExecArray): number | undefined {
  const [, hours, afterColon, seconds = '0', afterDot, half, zone = '', sign, zoneHours, zoneMinutes = 0] =
    match;
  const minutes = afterColon ?? afterDot ?? 0;
  const second = Number(seconds.replace(',', '.'));
  if (Number(hours) > 23 || Number(minutes) > 59 || second >= 61) return undefined;
  const hour = half && Number(hours) <= 12 ? (Number(hours) % 12) + (half === 'p' ? 12 : 0) : Number(hours);
  const offset = sign
    ? (sign === '-' ? -1 : 1) * (Number(zoneHours) + Number(zoneMinutes) / 60)
    : (ZONE_HOURS.get(zone) ?? 0);
  return Math.round((hour - offset) * HOUR) + Number(minutes) * 60_000 + Math.floor(second * 1000 + 1e-6);
}

function timeOf(year = NaN, month = NaN, day = NaN, clock = 0): number | undefined {
  const fullYear = year < 100 ? year + (year < 70 ? 2000 : 1900) : year;
  const midnight = Date.UTC(fullYear, month - 1, day);
  const exists = month >= 1 && month <= 12 && day >= 1 && midnight < Date.UTC(fullYear, month, 1);
  return exists && fullYear >= 1900 && fullYear < 9999 ? midnight + clock : undefined;
}

const monthsByLocale = new Map<string, Map<string, number>>();

/** The last name of a month, since a weekday or a place may come before it. Languages are loaded as needed. */
function monthIn(names: string[]): number | undefined {
  for (const name of names.toReversed()) {
    for (const locale of words.monthLocales) {
      const months = monthsByLocale.get(locale) ?? monthsOf(locale);
      monthsByLocale.set(locale, months);
      if (months.has(name)) return months.get(name);
    }
  }
  return undefined;
}

function monthsOf(locale: string): Map<string, number> {
  const [long, short] = (['long', 'short'] as const).map((month) => {
    const format = new Intl.DateTimeFormat(locale, { day: 'numeric', month, timeZone: 'UTC' });
    return Array.from({ length: 12 }, (_, index) => {
      const name = format.formatToParts(Date.UTC(2000, index, 1)).find(({ type }) => type === 'month');
      return name?.value.toLowerCase().replace('.', '') ?? '';
    });
  });
  return new Map(
    long.flatMap((name, index) =>
      [name, short[index], ...(locale === 'en' ? [name.slice(0, 4)] : [])].map((form) => [form, index + 1]),
    ),
  );
}
