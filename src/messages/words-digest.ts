export function fnv1a(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}

/** Tells whether other words now stand at a place. Sixteen bits are too few to give the words back. */
export const wordsDigest = (words: string) => (fnv1a(words) >>> 16).toString(16);
