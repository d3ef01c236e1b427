import { MAX_COLUMNS } from '../limits.ts';
import { isBlank } from '../values/cell.ts';

/** A column of a table, or a field of JSON objects, which may be nested: `dates.published`. */
export interface Column {
  name: string;
  path: (string | number)[];
  /** In a table that has spread a list over `pros/0`, `pros/1` and so on: the places of all its items. */
  items?: number[];
}

/** A column with what the first rows hold in it. */
export interface Profile extends Column {
  /** Those that are not blank. */
  cells: unknown[];
  /** The share of rows in which it is not blank. */
  filled: number;
  distinct: number;
}

const DEEPEST_FIELD = 6;

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Scrapers put even one value in a list. A list of plain values is a cell, for which its first item stands. */
export function cellOf(record: unknown, column: Column | undefined): unknown {
  const value = column && valueAt(record, column.path);
  return isPlainList(value) ? value[0] : value;
}

function isPlainList(value: unknown): value is unknown[] {
  return Array.isArray(value) && (typeof value[0] !== 'object' || value[0] === null);
}

export function valueAt(record: unknown, path: Column['path']): unknown {
  let value = record;
  for (const key of path) {
    if (typeof value !== 'object' || value === null) return undefined;
    value = (value as Record<string | number, unknown>)[key];
  }
  return value;
}

/** The fields of some JSON objects. Of a list of objects, only the first element is looked into. */
export function columnsOf(records: unknown[]): Column[] {
  const columns = new Map<string, Column>();
  const visit = (value: unknown, path: string[], name: string) => {
    if (columns.size >= MAX_COLUMNS || path.length > DEEPEST_FIELD) return;
    if (typeof value !== 'object' || value === null || isPlainList(value)) {
      if (!columns.has(name)) columns.set(name, { name, path });
      return;
    }
    for (const [key, inner] of Object.entries(Array.isArray(value) ? value.slice(0, 1) : value)) {
      visit(inner, [...path, key], name ? `${name}.${key}` : key);
    }
  };
  for (const record of records) if (isObject(record)) visit(record, [], '');
  return [...columns.values()];
}

const LIST_ITEM = /^(.+)(?:[/._]\d+|\[\d+\])$/;

/** The columns of a table with this header. */
export function columnsNamed(names: string[]): Column[] {
  const lists = names.map((name) => LIST_ITEM.exec(name)?.[1]);
  return names.map((name, place) => {
    const isFirstItem = lists[place] !== undefined && /\D0\]?$/.test(name);
    const items = isFirstItem
      ? [...lists.keys()].filter((other) => lists[other] === lists[place])
      : undefined;
    return { name, path: [place], items };
  });
}

export function profile(column: Column, records: unknown[]): Profile {
  const cells = records
    .map((record) => cellOf(record, column))
    .filter((cell) => !isBlank(cell) && typeof cell !== 'object' && typeof cell !== 'function');
  return { ...column, cells, filled: cells.length / (records.length || 1), distinct: new Set(cells).size };
}

/** A cell of text. Where it heads a list of paragraphs or points, the whole list. */
export function textOf(record: unknown, { path, items }: Column): unknown {
  const value = items
    ? items.map((place) => valueAt(record, [place])).filter((item) => !isBlank(item))
    : valueAt(record, path);
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string').join('\n') : value;
}
