import { JSONParser, type ParsedElementInfo, TokenType } from '@streamparser/json';
import { causeOf, InputError } from '../../messages/errors.ts';
import { MAX_DEPTH } from '../../messages/limits.ts';
import { CHUNK_BYTES } from '../bytes.ts';
import { isObject } from '../columns/column.ts';
import { inMib, MAX_SKIPPED_LENGTH } from '../limits.ts';
import { WaitingList } from '../waiting-list.ts';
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

/** What a token and an element take in memory beyond their text, roughly. */
const TOKEN_WEIGHT = 12;
const ELEMENT_WEIGHT = 200;

type Stack = ParsedElementInfo['stack'];

/** An element of the list of that number or, with no number, a record. */
interface Element {
  line: number;
  value: unknown;
  list?: number;
}

/**
 * The records of JSON that spans lines: an array, an object that wraps one, or several of those. An array's are
 * streamed. A wrapper may name its product after its list, so from the first one on they wait for the end.
 */
export async function* jsonDocumentRows(
  chunks: AsyncIterable<string>,
  onWaiting?: (rows: number) => void,
): AsyncIterable<Row[]> {
  const readers: ((element: unknown) => unknown[])[] = [];
  const rowsOf = (elements: Element[]) =>
    elements.flatMap(({ line, value, list }) =>
      (list === undefined ? [value] : readers[list](value)).map((record) => ({ line, value: record })),
    );
  const waiting = new WaitingList<Element[]>();
  let waited = 0;
  try {
    for await (const elements of elementsIn(chunks, readers)) {
      const isKnown = ({ list }: Element) => list === undefined || list < readers.length;
      if (waiting.isEmpty && elements.every(isKnown)) yield rowsOf(elements);
      else {
        waited += elements.length;
        onWaiting?.(waited);
        await waiting.add(elements, CHUNK_BYTES + elements.length * ELEMENT_WEIGHT);
      }
    }
    for await (const elements of waiting.read()) yield rowsOf(elements);
  } finally {
    await waiting.close();
  }
}

/** Adds a reader for each wrapped list, once the value that holds it has ended. */
async function* elementsIn(
  chunks: AsyncIterable<string>,
  readers: ((element: unknown) => unknown[])[],
): AsyncIterable<Element[]> {
  const parser = new JSONParser({ separator: '', stringBufferSize: 64 * 1024 });
  const elements: Element[] = [];
  const openedOn: number[] = [];
  const numbers = new WeakMap<object, number | undefined>();
  const openLists: Stack[] = [];
  const wrapperSoFar = wrapperReader();
  const wholeWrapper = wrapperReader();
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
  const emit = (values: unknown[], list?: number) => {
    for (const value of values) elements.push({ line: valueLine, value, list });
    held = 0;
  };
  /** Numbers a list in a wrapper, if it holds reviews. */
  const open = (stack: Stack, first: unknown) => {
    const key = keyOf(stack);
    if (!leadsToReviews(key, first) || (!saysReviews(key) && isReviewItself(wrapperSoFar(stack)))) return;
    return readers.length + openLists.push([...stack]) - 1;
  };
  parser.onValue = ({ value, parent, stack }: ParsedElementInfo) => {
    if (stack.length === 0) {
      if (!anyStreamed && !Array.isArray(value)) emit(recordsIn(value));
      anyStreamed = false;
      for (const list of openLists.splice(0)) readers.push(elementReader(keyOf(list), wholeWrapper(list)));
    }
    // Only the outermost array is streamed, so that each of its elements comes whole.
    if (!Array.isArray(parent) || stack.some((level) => Array.isArray(level.value))) return;
    if (stack.length === 1) emit(recordsIn(value));
    else {
      if (!numbers.has(parent)) numbers.set(parent, open(stack, value));
      if (numbers.get(parent) === undefined) return;
      emit([value], numbers.get(parent));
    }
    parent.pop();
    anyStreamed = true;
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
    yield elements.splice(0);
  }
  explain(() => parser.end());
  yield elements;
}

const keyOf = (stack: Stack) => String(stack.at(-1)?.key ?? '');

/** The plain fields around a list. An object may hold thousands of lists, so its own are gathered only once. */
function wrapperReader() {
  const known = new WeakMap<object, Record<string, unknown>>();
  return (stack: Stack) => {
    const levels = stack.flatMap(({ value: holder }, depth): Record<string, unknown>[] => {
      if (!isObject(holder)) return [];
      const own = known.get(holder) ?? surroundingsOf([namedBy(String(stack[depth - 1]?.key ?? '')), holder]);
      known.set(holder, own);
      return [own];
    });
    return surroundingsOf(levels);
  };
}
