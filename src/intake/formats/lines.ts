import { InputError } from '../../messages/errors.ts';
import { inMib, MAX_ROW_LENGTH, MAX_SKIPPED_LENGTH } from '../limits.ts';

export interface Line {
  line: number;
  /** Absent where the line is over the limit. */
  text: string | undefined;
}

const LINE_END = /\r\r?\n|\n|\r/;

/** Numbered lines, a batch for each chunk. Unlike `node:readline`, it never holds an oversized line. */
export async function* splitLines(chunks: AsyncIterable<string>): AsyncIterable<Line[]> {
  let line = 0;
  let start = '';
  let startLength = 0;
  let heldReturns = '';
  const finish = (end: string): Line => {
    const text = startLength + end.length > MAX_ROW_LENGTH ? undefined : start + end;
    start = '';
    startLength = 0;
    return { line: ++line, text };
  };

  for await (const next of chunks) {
    // A carriage return at the end of a chunk may be the first part of a line end.
    const chunk = heldReturns + next;
    heldReturns = /\r*$/.exec(chunk.slice(-2))?.[0] ?? '';
    const pieces = chunk
      .slice(0, chunk.length - heldReturns.length)
      .split(chunk.includes('\r') ? LINE_END : '\n');
    const unfinished = pieces.pop() ?? '';
    if (pieces.length > 0) yield pieces.map(finish);
    startLength += unfinished.length;
    start = startLength > MAX_ROW_LENGTH ? '' : start + unfinished;
    if (startLength > MAX_SKIPPED_LENGTH) {
      throw new InputError(
        `line ${line + 1} runs on for over ${inMib(MAX_SKIPPED_LENGTH)}; the limit for a row is ${inMib(MAX_ROW_LENGTH)}`,
      );
    }
  }
  if (startLength > 0) yield [finish('')];
}
