/** A word, or a phrase in double quotes. */
const PART = /"([^"]+)"|[^\s"]+/g;
const ASCII = /^[\0-\x7f]*$/;

/** Without case, accents or curled apostrophes, so that "cafe" finds "Café". */
function folded(text: string): string {
  const lower = text.toLowerCase();
  if (ASCII.test(lower)) return lower;
  return lower
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .replaceAll('’', "'");
}

const partsOf = (search: string) =>
  Array.from(folded(search).matchAll(PART), ([all, phrase]) => phrase ?? all);

/** Whether a product's id, name and category hold every word of a search between them, in any order. */
export function productSearch(search: string) {
  const parts = partsOf(search);
  return (card: { productId: string; productName?: string; category?: string }) => {
    const names = folded([card.productId, card.productName, card.category].join('\n'));
    return parts.every((part) => names.includes(part));
  };
}

/**
 * Whether a text holds every word of a search, in any order. In Latin letters a word must start a word of
 * the text: "leak" finds "leaks" and not "bleak". Other scripts join words, or have no spaces.
 */
export function textSearch(search: string): (text: string) => boolean {
  const patterns = partsOf(search).map((part) => {
    const literal = part.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replace(/\s+/g, '\\s+');
    return new RegExp(/^\w/.test(part) ? `\\b${literal}` : literal);
  });
  return (text) => {
    const words = folded(text);
    return patterns.every((pattern) => pattern.test(words));
  };
}
