import { JSONParser, type ParsedElementInfo, TokenType } from '@streamparser/json';
import { causeOf, InputError } from '../../messages/errors.ts';
import { MAX_DEPTH } from '../../messages/limits.ts';
import { isObject } from '../columns/column.ts';
import { inMib, MAX_SKIPPED_LENGTH } from '../limits.ts';
import {
  elementReader,
  isReviewItself,
  leadsToReviews,
  namedBy,
  recordsIn,
  saysReviews,
  surroundingsOf,
} from './nesting.ts';
import type { Row } from './row.ts';

/** What a token takes in memory beyond its text, roughly. */
const TOKEN_WEIGHT = 12;

/** Streams the records of JSON that spans lines: an array, an object that wraps one, or several of those. */
export async function* jsonDocumentRows(chunks: AsyncIterable<string>): AsyncIterable<Row[]> {
  const parser = new JSONParser({ separator: '', stringBufferSize: 64 * 1024 });
  const rows: Row[] = [];
  const openedOn: number[] = [];
  const readers = new WeakMap<object, ((element: unknown) => unknown[]) | undefined>();
  const wrapperOf = wrapperReader();
  let line = 1;
  let valueLine = 1;
  let held = 0;
  let anyStreamed = false;

  parser.onToken = ({ token }) => {
    held += TOKEN_WEIGHT;
    valueLine = line;
    if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) openedOn.push(line);
    if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET)
      valueLine = openedOn.pop() ?? line;
    if (openedOn.length > MAX_DEPTH)
      throw new InputError(`it nests deeper than the limit of ${MAX_DEPTH} levels`);
  };
  const emit = (records: unknown[]) => {
    for (const value of records) rows.push({ line: valueLine, value });
    held = 0;
  };
  parser.onValue = ({ value, parent, stack }: ParsedElementInfo) => {
    if (stack.length === 0) {
      if (!anyStreamed && !Array.isArray(value)) emit(recordsIn(value));
      anyStreamed = false;
    }
    // Only the outermost array is streamed, so that each of its elements comes whole.
    if (!Array.isArray(parent) || stack.some((level) => Array.isArray(level.value))) return;
    if (!readers.has(parent)) {
      const key = String(stack.at(-1)?.key ?? '');
      const wrapper = stack.length === 1 || leadsToReviews(key, value) ? wrapperOf(stack) : undefined;
      const isWanted = wrapper && (saysReviews(key) || !wrapper.isReview);
      readers.set(parent, isWanted ? elementReader(key, wrapper.fields) : undefined);
    }
    const readElement = readers.get(parent);
    if (!readElement) return;
    parent.pop();
    anyStreamed = true;
    emit(readElement(value));
  };

  const explain = (step: () => void) => {
    try {
      step();
    } catch (error) {
      // The parser's positions count from pieces of the file that the user never sees.
      const fault = causeOf(error).replace(/ (at chunk position|in state) .*/s, '');
      const cause = error instanceof InputError ? error.message : `not valid JSON: ${fault.slice(0, 200)}`;
      throw new InputError(`line ${line}: ${cause}`);
    }
  };
  for await (const chunk of chunks) {
    explain(() => {
      for (const [index, text] of chunk.split('\n').entries()) {
        if (index > 0) line++;
        held += text.length;
        parser.write(index > 0 ? `\n${text}` : text);
      }
      if (held > MAX_SKIPPED_LENGTH)
        throw new InputError(`one value runs on past the limit of ${inMib(MAX_SKIPPED_LENGTH)}`);
    });
    yield rows.splice(0);
  }
  explain(() => parser.end());
  yield rows;
}

/** The plain fields around a list. An object may hold thousands of lists, so its own are gathered only once. */
function wrapperReader() {
  const known = new WeakMap<object, Record<string, unknown>>();
  return (stack: ParsedElementInfo['stack']) => {
    const levels = stack.flatMap(({ value: holder }, depth): Record<string, unknown>[] => {
      if (!isObject(holder)) return [];
      const own = known.get(holder) ?? surroundingsOf([namedBy(String(stack[depth - 1]?.key ?? '')), holder]);
      known.set(holder, own);
      return [own];
    });
    const fields = surroundingsOf(levels);
    return { fields, isReview: isReviewItself(fields) };
  };
}
