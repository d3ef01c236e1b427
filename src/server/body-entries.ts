import { endOfString, parseJson, TOO_DEEP } from '../messages/json.ts';
import { MAX_DEPTH, MAX_MESSAGE_BYTES } from '../messages/limits.ts';
import { HttpError } from './errors.ts';

export interface BodyEntry {
  json: string;
  /** In JSON Lines. */
  line?: number;
}

/** Cuts one review, a JSON array or JSON Lines into entries without parsing them, which costs forty times their size. */
export function entriesOf(body: string): Iterable<BodyEntry> {
  if (/^\s*\[/.test(body)) return elementsOf(body.trim());
  // A broken, pretty-printed object must not be read line by line, where half of it might pass.
  const isOne = /^\s*\{\s*\n/.test(body) || (body.length <= MAX_MESSAGE_BYTES && !parseJson(body).cause);
  return isOne ? [{ json: body }] : linesOf(body);
}

function* elementsOf(array: string): Iterable<BodyEntry> {
  let depth = 0;
  let start = 1;
  for (let at = 0; at < array.length && depth <= MAX_DEPTH; at++) {
    const character = array[at];
    if (character === '"') at = endOfString(array, at);
    else if (character === '[' || character === '{') depth++;
    else if (character === ',' && depth === 1) {
      yield { json: array.slice(start, at) };
      start = at + 1;
    } else if ((character === ']' || character === '}') && --depth === 0) {
      if (character !== ']' || at < array.length - 1) break;
      const json = array.slice(start, at);
      if (start > 1 || json.trim()) yield { json };
      return;
    }
  }
  const cause = depth > MAX_DEPTH ? TOO_DEEP : 'not valid JSON: its array does not end where the body does';
  throw new HttpError(400, `The body is ${cause}`);
}

function* linesOf(text: string): Iterable<BodyEntry> {
  for (let start = 0, line = 1; start < text.length; line++) {
    const end = text.indexOf('\n', start) + 1 || text.length;
    const json = text.slice(start, end);
    if (json.trim()) yield { json, line };
    start = end;
  }
}
