import { compareNames } from './names.ts';

const NUMBERS = /\d+(?:\.\d+)*/;
const PRE_RELEASE = /^[\s._-]*(?:alpha|beta|rc|pre|dev|[ab]\d)/i;
const NATURAL = new Intl.Collator('en', { numeric: true });

/** "v3.10-beta" has the numbers 3 and 10, and the rest "-beta". */
function partsOf(version: string): { numbers: number[]; rest: string } {
  const match = NUMBERS.exec(version);
  if (!match) return { numbers: [], rest: version };
  return { numbers: match[0].split('.').map(Number), rest: version.slice(match.index + match[0].length) };
}

/** By the first `places` numbers, of which a missing one is 0. */
function compareNumbers(a: readonly number[], b: readonly number[], places: number): number {
  for (let place = 0; place < places; place++) {
    const difference = (a[place] ?? 0) - (b[place] ?? 0);
    if (difference !== 0) return difference;
  }
  return 0;
}

/** Oldest first: "unknown", 3.9, 3.10-beta, 3.10, 3.10 (205). */
export function compareVersions(first: string, second: string): number {
  const [a, b] = [partsOf(first), partsOf(second)];
  return (
    Math.sign(a.numbers.length) - Math.sign(b.numbers.length) ||
    compareNumbers(a.numbers, b.numbers, Math.max(a.numbers.length, b.numbers.length)) ||
    Number(PRE_RELEASE.test(b.rest)) - Number(PRE_RELEASE.test(a.rest)) ||
    NATURAL.compare(a.rest, b.rest) ||
    compareNames(first, second)
  );
}

/** The numbers at the ends of FROM..TO, of which an open end has none. */
function versionRange(text: string): [from: number[], to: number[]] | undefined {
  const ends = text.split('..');
  return ends.length === 2 ? [partsOf(ends[0]).numbers, partsOf(ends[1]).numbers] : undefined;
}

/** Whether a version is the wanted one, or within the wanted range. 3.0..3.4 takes in 3.4.2. */
export function inVersions(wanted: string): (version: string | undefined) => boolean {
  const range = versionRange(wanted);
  if (!range || range.flat().length === 0) return (version) => version === wanted;
  const [from, to] = range;
  return (version = '') => {
    const { numbers } = partsOf(version);
    return (
      numbers.length > 0 &&
      compareNumbers(numbers, from, from.length) >= 0 &&
      compareNumbers(numbers, to, to.length) <= 0
    );
  };
}
