/** Tells whether other words now stand at a place. Sixteen bits are too few to give the words back. */
export function wordsDigest(words: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < words.length; at++) hash = Math.imul(hash ^ words.charCodeAt(at), 0x01000193);
  return (hash >>> 16).toString(16);
}
