import { parseJson } from '../../messages/json.ts';
import { LONG_ROW_CAUSE } from '../limits.ts';
import { type Line, splitLines } from './lines.ts';
import type { Row } from './row.ts';

export async function* jsonLineRows(chunks: AsyncIterable<string>): AsyncIterable<Row[]> {
  for await (const lines of splitLines(chunks)) {
    yield lines.filter(({ text }) => text?.trim() !== '').map(parseLine);
  }
}

function parseLine({ line, text }: Line): Row {
  if (text === undefined) return { line, cause: LONG_ROW_CAUSE };
  return { line, ...parseJson(text) };
}
