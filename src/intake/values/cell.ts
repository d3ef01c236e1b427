import words from '../words/values.json' with { type: 'json' };

const NOTHING = new Set(words.nothing);
const NO_TEXT = new Set(words.noText);
const ANSWERS = new Map([
  ...words.yes.map((word) => [word, true] as const),
  ...words.no.map((word) => [word, false] as const),
]);
/** No rating, date or mark of absence is longer than this, so the parsers never look at longer text. */
const LONGEST_VALUE = 120;

/** Whether a cell is empty, or holds a program's way of saying so. */
export function isBlank(cell: unknown): boolean {
  if (typeof cell !== 'string') return cell === undefined || cell === null;
  const text = cell.trim();
  return text === '' || (text.length < 10 && NOTHING.has(text.toLowerCase()));
}

/** A short cell in lower case and ordinary characters; anything else is empty. */
export function shortText(cell: unknown): string {
  const text = typeof cell === 'object' ? '' : String(cell).trim();
  return text.length > LONGEST_VALUE ? '' : text.normalize('NFKC').toLowerCase();
}

/** A cell's text as it is written, unless it is an export's mark for an empty cell. */
export function asText(cell: unknown): string | undefined {
  if (typeof cell !== 'string' && typeof cell !== 'number') return undefined;
  const text = String(cell).trim();
  return text.length < 50 && NO_TEXT.has(text) ? undefined : text;
}

export function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

export function parseNumber(cell: unknown): number | undefined {
  if (typeof cell === 'number') return Number.isFinite(cell) ? cell : undefined;
  const text = shortText(cell);
  return /^[+-]?(\d+([.,]\d*)?|\.\d+)(e[+-]?\d{1,2})?$/.test(text)
    ? Number(text.replace(',', '.'))
    : undefined;
}

export function parseYesNo(cell: unknown): boolean | undefined {
  return ANSWERS.get(shortText(cell));
}

/** A cell or a column's name, short and in quotes, for a message. */
export function quoted(cell: unknown): string {
  if (typeof cell === 'object') return 'a nested value';
  const text = String(cell);
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 40)}…${text.slice(-20)}` : text);
}
