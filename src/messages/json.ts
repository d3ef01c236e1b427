import { causeOf } from './errors.ts';
import { MAX_DEPTH, MAX_MESSAGE_BYTES } from './limits.ts';

export type Parsed = { value: unknown; cause?: never } | { cause: string; value?: never };

export const TOO_DEEP = `JSON nested deeper than the limit of ${MAX_DEPTH} levels`;
export const TOO_LARGE = `the message is over the limit of ${MAX_MESSAGE_BYTES / 1024} KiB`;

/** `JSON.parse` for text from outside. Deep nesting costs a hundred times its size, so it is refused first. */
export function parseJson(json: string): Parsed {
  if (nestsTooDeeply(json)) return { cause: TOO_DEEP };
  try {
    return { value: JSON.parse(json) };
  } catch (error) {
    return { cause: `not valid JSON: ${causeOf(error)}` };
  }
}

/** The same for one message, which also has a limit on its size. */
export function parseMessage(json: string): Parsed {
  return Buffer.byteLength(json) > MAX_MESSAGE_BYTES ? { cause: TOO_LARGE } : parseJson(json);
}

export const jsonLines = (values: Iterable<unknown>) =>
  Array.from(values, (value) => `${JSON.stringify(value)}\n`).join('');

function nestsTooDeeply(json: string): boolean {
  let depth = 0;
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '"') at = endOfString(json, at);
    else if (character === ']' || character === '}') depth--;
    else if ((character === '[' || character === '{') && ++depth > MAX_DEPTH) return true;
  }
  return false;
}

export function endOfString(json: string, start: number): number {
  for (let quote = json.indexOf('"', start + 1); quote >= 0; quote = json.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (json[quote - backslashes - 1] === '\\') backslashes++;
    if (backslashes % 2 === 0) return quote;
  }
  return json.length;
}
