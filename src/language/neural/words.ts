// Words as the network was trained to see them. training/neural/words.py must agree with this file.

export const GRAM_BUCKETS = 32768;
const MOST_GRAMS = 32;

/** A word with any n't, a clitic such as 's, or a run of one symbol. An endless one is cut into forties. */
const WORD =
  /[\p{L}\p{N}][\p{L}\p{N}\p{M}]{0,39}(?:['’][tT](?![\p{L}\p{N}]))?|['’](?:[sSdDmM]|re|ve|ll|RE|VE|LL)(?![\p{L}\p{N}])|([^\p{Z}\p{Cc}\p{Cf}\p{Cs}\p{M}\p{Emoji_Modifier}])\1{0,39}/uy;
const REPEATED_LETTER = /(\p{L})\1{2,}/gu;
const REPEATED_SYMBOL = /^([^\p{L}\p{N}.])\1+$/u;

export interface Words {
  forms: string[];
  /** The UTF-16 offset of each form in the text. */
  starts: number[];
  /** Given where a form is not as long as its word. */
  ends?: number[];
}

export function splitWords(text: string): Words {
  const words: Words = { forms: [], starts: [] };
  // Unlike a search, a test at one place builds no match, which would cost more than the word.
  for (let at = 0; at < text.length; ) {
    WORD.lastIndex = at;
    if (text[at] !== ' ' && WORD.test(text)) {
      words.forms.push(text.slice(at, WORD.lastIndex));
      words.starts.push(at);
      at = WORD.lastIndex;
    } else at++;
  }
  return words;
}

/** The spelling that is looked up: plain, lower-case, and with "sooooo" cut to "soo". */
export function keyOf(form: string): string {
  const plain = form.normalize('NFKC').toLowerCase().replaceAll('’', "'");
  if (plain.startsWith('..')) return '...';
  return plain.replace(REPEATED_LETTER, '$1$1').replace(REPEATED_SYMBOL, '$1');
}

/** 0 for no capital, 1 for some, 2 for a word of nothing else. */
export function shapeOf(form: string): number {
  if (form === form.toLowerCase()) return 0;
  return form.length > 1 && form === form.toUpperCase() ? 2 : 1;
}

/** The FNV-1a buckets of the key's runs of 3 and 4 characters, which stand in for an unknown word. */
export function gramsOf(key: string): number[] {
  const points = Array.from(`<${key}>`, (character) => character.codePointAt(0) ?? 0);
  const buckets: number[] = [];
  for (let start = 0; start < points.length - 2; start++) {
    let state = 0x811c9dc5;
    for (let index = start; index < Math.min(start + 4, points.length); index++) {
      state = Math.imul(state ^ points[index], 0x01000193);
      if (index - start >= 2) buckets.push((state >>> 8) % GRAM_BUCKETS);
    }
  }
  return buckets.slice(0, MOST_GRAMS);
}
