import { readFile } from 'node:fs/promises';
import { parse } from 'yaml';
import { z } from 'zod';
import { causeOf, describeIssues, InputError } from '../../messages/errors.ts';
import { MOST_DEFINED_THEMES, ThemeDefinition, ThemeName } from '../../messages/taxonomy.ts';
import { type GroupingTable, termWords } from './table.ts';

/** A user's own grouping, by the keys of its terms. */
export interface Taxonomy {
  /** The aspect that a term belongs to, or `null` for one that is ignored. */
  rules: ReadonlyMap<string, string | null>;
  renames: ReadonlyMap<string, string>;
  themes: [name: string, ThemeDefinition][];
}

const MAX_NAME_LENGTH = 60;

const Term = z
  .string({ error: 'expected a term' })
  .trim()
  .toLowerCase()
  .max(MAX_NAME_LENGTH, `a term has at most ${MAX_NAME_LENGTH} characters`)
  .refine((term) => termWords(term).length > 0, 'a term needs a letter or a digit');
const Terms = z.array(Term, { error: 'expected a list of terms, such as [display, panel]' });
const SECTIONS = 'merge, split, rename, ignore and themes';

/** YAML's failsafe schema reads an empty section as an empty string. */
const section = <T extends z.ZodType>(content: T) =>
  z.preprocess((value) => value || undefined, content.optional());

/** YAML's failsafe schema reads every value as text, and one example may stand without a list. */
const ThemeFields = z.preprocess((fields) => {
  if (!(fields instanceof Map)) return fields || {};
  const typed = (name: string, value: unknown) => {
    if (name === 'hidden') return z.stringbool().safeParse(value).data ?? value;
    return name !== 'kind' && typeof value === 'string' ? [value] : value;
  };
  return Object.fromEntries(
    [...fields].flatMap(([name, value]) => (value ? [[name, typed(name, value)]] : [])),
  );
}, ThemeDefinition);

const TaxonomyFile = z.preprocess(
  (file) => (file instanceof Map ? Object.fromEntries(file) : (file ?? {})),
  z.strictObject(
    {
      merge: section(z.map(Term, Terms, { error: 'expected lines such as "screen: [display, panel]"' })),
      split: section(Terms),
      rename: section(z.map(Term, Term, { error: 'expected lines such as "price: value for money"' })),
      ignore: section(Terms),
      themes: section(
        z
          .map(ThemeName, ThemeFields, { error: 'expected names, each with a colon after it' })
          .refine(
            ({ size }) => size <= MOST_DEFINED_THEMES,
            `there may be ${MOST_DEFINED_THEMES} themes at most`,
          ),
      ),
    },
    {
      error: (issue) =>
        issue.code === 'unrecognized_keys'
          ? `"${issue.keys[0]}" is no section; the sections are ${SECTIONS}`
          : `expected the sections ${SECTIONS}`,
    },
  ),
);

export async function readTaxonomy(path: string, table: GroupingTable): Promise<Taxonomy> {
  try {
    const yaml = parse(await readFile(path, 'utf8'), {
      schema: 'failsafe',
      mapAsMap: true,
      logLevel: 'error',
    });
    const file = TaxonomyFile.safeParse(yaml);
    if (!file.success) throw new Error(describeIssues(file.error));
    return compile(file.data, (term) => table.key(termWords(term)));
  } catch (error) {
    const cause = causeOf(error).split('\n')[0].replace(/[:.]$/, '');
    throw new InputError(
      `Cannot use the taxonomy ${path}: ${cause}. Correct the file, or leave out --taxonomy.`,
    );
  }
}

function compile(file: z.infer<typeof TaxonomyFile>, keyOf: (term: string) => string): Taxonomy {
  const rules = new Map<string, string | null>();
  const describe = (aspect?: string | null) => (aspect === null ? 'ignored' : `part of "${aspect}"`);
  const assign = (term: string, aspect: string | null) => {
    const earlier = rules.get(keyOf(term));
    if (earlier !== undefined && earlier !== aspect) {
      throw new Error(`"${term}" is both ${describe(earlier)} and ${describe(aspect)}, and can only be one`);
    }
    rules.set(keyOf(term), aspect);
  };
  for (const [aspect, terms] of file.merge ?? []) for (const term of [aspect, ...terms]) assign(term, aspect);
  for (const term of file.split ?? []) assign(term, term);
  for (const term of file.ignore ?? []) assign(term, null);
  return {
    rules,
    renames: new Map([...(file.rename ?? [])].map(([from, to]) => [keyOf(from), to])),
    themes: [...(file.themes ?? [])],
  };
}
