/** Well-formed names for common matters. One serves a theme only if the theme's own clauses use its words. */
import { readLabelled, readLines } from '../language/model-files.ts';
import { remembering } from '../language/remembering.ts';
import { cosineOf } from '../language/themes/vector.ts';
import { type Word, wordsOf } from '../summaries/words.ts';
import { unpackVector } from './directions.ts';

export const STOCK_NAMES_FILE = 'theme-names/names.tsv';

/** The cosine with a theme's centre at which a name says what the theme does. */
const FITS = 0.85;
const JUDGING = new Set(
  wordsOf(readLabelled('theme-names').get('judging')?.join(' ') ?? '').map(({ stem }) => stem),
);

/** Those of its words that say what it is about. */
export function topicStemsOf(words: readonly Word[]): string[] {
  const topical = words.filter(({ stem, content }) => content && !JUDGING.has(stem));
  return [...new Set(topical.map(({ stem }) => stem))];
}

/** The file has a line for each kind and stem, with the names whose rarest stem it is, each before its vector. */
let lines: Map<string, string> | undefined;

const namesUnder = remembering((key) => {
  lines ??= new Map(readLines(STOCK_NAMES_FILE).map((line) => [line.slice(0, line.indexOf('\t')), line]));
  const fields = lines.get(key)?.split('\t') ?? [];
  return fields.flatMap((name, at) =>
    at % 2 === 1 ? { name, stems: topicStemsOf(wordsOf(name)), vector: fields[at + 1] } : [],
  );
});

/** The names that lie near a packed centre and have no other stems than those `attested`. */
export function stockNames(kind: string, centre: string, attested: ReadonlySet<string>) {
  const direction = unpackVector(centre);
  return [...attested]
    .flatMap((stem) => namesUnder(`${kind} ${stem}`))
    .filter(({ stems }) => stems.every((stem) => attested.has(stem)))
    .map(({ name, vector }) => ({ name, fit: cosineOf(unpackVector(vector), direction) }))
    .filter(({ fit }) => fit >= FITS);
}
