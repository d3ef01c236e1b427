import { isObject } from '../columns/column.ts';

/**
 * The rows of a table that pandas, R or Google Sheets wrote as one JSON object:
 * {"text": {"0": …}}, {"text": […]}, {"columns": ["text"], "data": [[…]]} or {"values": [["text"], […]]}.
 */
export function rowsOfFrame(frame: Record<string, unknown>): unknown[] | undefined {
  const { values } = frame;
  const [names, data] = Array.isArray(values) ? [values[0], values.slice(1)] : [frame.columns, frame.data];
  if (Array.isArray(names) && Array.isArray(data) && data.every(Array.isArray))
    return data.map((cells) => Object.fromEntries(cells.map((cell, place) => [names[place], cell])));

  const columns = Object.entries(frame);
  if (columns.length === 0 || !columns.every(([, cells]) => isColumn(cells))) return undefined;
  // Lists of unequal length are one review's points, not a table's columns.
  if (
    new Set(
      Object.values(frame)
        .filter(Array.isArray)
        .map(({ length }) => length),
    ).size > 1
  )
    return undefined;
  const rows = new Map<string, [string, unknown][]>();
  for (const [name, cells] of columns) {
    for (const [row, cell] of Object.entries(cells as object)) {
      if (!rows.has(row)) rows.set(row, []);
      rows.get(row)?.push([name, cell]);
    }
  }
  return [...rows.values()].map((cells) => Object.fromEntries(cells));
}

function isColumn(cells: unknown): boolean {
  if (typeof cells !== 'object' || cells === null) return false;
  return Object.entries(cells).every(([row, cell]) => /^\d+$/.test(row) && !isObject(cell));
}
