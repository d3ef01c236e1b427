import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Labelled, Target } from '../../bench/languages/sets.ts';
import type { Span } from '../../src/messages/opinions.ts';
import { type Review, TextField } from '../../src/messages/review.ts';

const MARK = /\[([^[\]|]+)\|([-+0])(\d?)\]/g;
const POLARITIES = { '+': 'positive', '-': 'negative', '0': 'neutral' } as const;

/** The blocks of lines in each file of a folder. */
function readBlocks(folder: string, prefix = ''): string[][][] {
  const path = join(import.meta.dirname, folder);
  return readdirSync(path)
    .filter((file) => file.startsWith(prefix))
    .map((file) =>
      readFileSync(join(path, file), 'utf8')
        .trim()
        .split(/\n\s*\n/),
    )
    .map((blocks) => blocks.map((block) => block.split('\n')));
}

/** `de: Der [Akku|-1] ist schwach.` A mark's digit serves as its category, which pairs it with the English one. */
function parseLine(line: string): [language: string, Labelled] | undefined {
  const [, language, marked] = /^([a-z]{2}): (.+)$/.exec(line.trim()) ?? [];
  if (!marked) return undefined;
  const aspects: Target[] = [];
  let removed = 0;
  const text = marked.replace(MARK, (mark, term: string, sign: keyof typeof POLARITIES, category, at) => {
    const from = at - removed;
    aspects.push({ from, to: from + term.length, polarity: POLARITIES[sign], category: category || '1' });
    removed += mark.length - term.length;
    return term;
  });
  return /[[\]|]/.test(text) ? undefined : [language, { id: '', text, aspects }];
}

/** The project's own parallel sentences: for each, its wording by language. */
export function readWritten(): Map<string, Labelled>[] {
  const blocks = readBlocks('data')
    .flat()
    .map((lines) => lines.map(parseLine));
  console.log(`${blocks.flat().filter((line) => !line).length} written lines are malformed.`);
  return blocks.map((lines) => new Map(lines.filter((line) => line !== undefined)));
}

/** The English sentences written for the theme encoder, less their headings. */
export const readThemeLines = () =>
  readBlocks('../themes/data/written').flatMap((blocks) => blocks.flatMap((lines) => lines.slice(1)));

/** The clauses of these reviews that were labelled with a problem, a request or a praise that has a name. */
export function* readNamedClauses(
  language: string,
  reviews: Map<string, Review>,
): Generator<{ review: Review; span: Span; name: string }> {
  for (const [, headings, rows] of readBlocks('../themes/data/labelled', `foreign-${language}`)) {
    const names = headings.map((heading) => /(?:problem|request|praise): (.+)/.exec(heading)?.[1]);
    for (const row of rows) {
      const review = reviews.get(row.split(' ')[0]);
      for (const [, field, from, to, theme] of row.matchAll(/ (\w+):(\d+)-(\d+)=(\d+)/g)) {
        const name = names[Number(theme)];
        const span = { field: TextField.parse(field), from: Number(from), to: Number(to) };
        if (review && name) yield { review, span, name };
      }
    }
  }
}
