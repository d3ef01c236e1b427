import { readFile } from 'node:fs/promises';
import { parse } from 'yaml';
import { z } from 'zod';
import { causeOf, describeIssues, InputError } from '../messages/errors.ts';
import {
  MOST_DEFINED_THEMES,
  SECTIONS,
  type Taxonomy,
  Term,
  Terms,
  ThemeDefinition,
  ThemeName,
} from '../messages/taxonomy.ts';
import { conflictIn } from './aspect-rules.ts';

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

export async function readTaxonomy(path: string): Promise<Taxonomy> {
  try {
    const yaml = parse(await readFile(path, 'utf8'), {
      schema: 'failsafe',
      mapAsMap: true,
      logLevel: 'error',
    });
    const file = TaxonomyFile.safeParse(yaml);
    if (!file.success) throw new Error(describeIssues(file.error));
    const { merge = [], split, rename = [], ignore, themes = [] } = file.data;
    const taxonomy: Taxonomy = {
      merge: Object.fromEntries(merge),
      split,
      rename: Object.fromEntries(rename),
      ignore,
      themes: Object.fromEntries(themes),
    };
    const conflict = conflictIn(taxonomy);
    if (conflict) throw new Error(conflict);
    return taxonomy;
  } catch (error) {
    const cause = causeOf(error).split('\n')[0].replace(/[:.]$/, '');
    throw new InputError(
      `Cannot use the taxonomy ${path}: ${cause}. Correct the file, or leave out --taxonomy.`,
    );
  }
}
