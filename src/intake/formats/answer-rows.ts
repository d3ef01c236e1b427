import { isOneOf, mentions } from '../columns/names.ts';
import vocabulary from '../words/columns.json' with { type: 'json' };
import type { Row, Table } from './row.ts';

const BATCH_ROWS = 256;
const RESPONSE = ['response', 'respondent', 'submission', 'review', 'feedback', 'session'];

/**
 * A survey's table may have a row for each answer, with its question and its response's id. This gives a record for
 * each response. Its answers may stand anywhere in the file, so all are held until the end.
 */
export function withAnswerRowsJoined(table: Table): Table {
  const names = table.columns?.map(({ name }) => name) ?? [];
  const question = names.findIndex((name) => isOneOf(name, vocabulary.questions));
  const answer = names.findIndex((name) => isOneOf(name, vocabulary.answers));
  const id = names.findIndex((name) => mentions(name, RESPONSE) && mentions(name, ['id', 'number']));
  if (question < 0 || answer < 0 || id < 0) return table;

  async function* responses(): AsyncIterable<Row[]> {
    const byId = new Map<string | number, { line: number; fields: Map<string, string> }>();
    for await (const rows of table.rows) {
      for (const { line, value } of rows) {
        if (!value) continue;
        const cells = value as string[];
        const others = names.flatMap((name, place) =>
          place === question || place === answer ? [] : [[name, cells[place]] as const],
        );
        const response = byId.get(cells[id] || line) ?? { line, fields: new Map(others) };
        byId.set(cells[id] || line, response);
        const earlier = response.fields.get(cells[question]);
        response.fields.set(cells[question], earlier ? `${earlier}\n${cells[answer]}` : cells[answer]);
      }
      const bad = rows.filter(({ cause }) => cause !== undefined);
      if (bad.length > 0) yield bad;
    }
    const all = [...byId.values()];
    for (let first = 0; first < all.length; first += BATCH_ROWS)
      yield all
        .slice(first, first + BATCH_ROWS)
        .map(({ line, fields }) => ({ line, value: Object.fromEntries(fields) }));
  }
  return { ...table, columns: undefined, rows: responses() };
}
