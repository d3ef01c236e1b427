import { z } from 'zod';
import { Id } from './review.ts';
import { MAX_THEME_NAME_LENGTH, ThemeKind } from './themes.ts';

export const MAX_TAXONOMY_BYTES = 512 * 1024;
export const MOST_DEFINED_THEMES = 200;
const MOST_EXAMPLES = 100;

export const ThemeName = z
  .string({ error: "expected a theme's name" })
  .trim()
  .max(MAX_THEME_NAME_LENGTH, `a theme's name has at most ${MAX_THEME_NAME_LENGTH} characters`)
  .refine((name) => /[\p{L}\p{N}]/u.test(name), "a theme's name needs a letter or a digit");

const Texts = z
  .array(z.string({ error: 'expected a text; put it in quotes' }), { error: 'expected a list of texts' })
  .max(MOST_EXAMPLES, `a list has at most ${MOST_EXAMPLES} entries`)
  .default([]);

/** A team's own theme, less its name. */
export const ThemeDefinition = z.strictObject({
  kind: ThemeKind.default('problem'),
  examples: Texts.describe('Phrases, sentences or whole reviews that are in it'),
  not: Texts.describe('Those that are not'),
  includes: Texts.describe('The ids of found themes that count as it: one renames, and several merge'),
  hidden: z.boolean().default(false),
});
export type ThemeDefinition = z.infer<typeof ThemeDefinition>;

/** The stored taxonomy of all products, or of one. */
export const Taxonomy = z.strictObject(
  {
    themes: z
      .record(ThemeName, ThemeDefinition)
      .refine(
        (themes) => Object.keys(themes).length <= MOST_DEFINED_THEMES,
        `there may be ${MOST_DEFINED_THEMES} themes at most`,
      )
      .default({}),
  },
  {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `the stored taxonomy has only the section themes; give "${issue.keys[0]}" in the file of --taxonomy`
        : undefined,
  },
);
export type Taxonomy = z.infer<typeof Taxonomy>;

/** What the taxonomy's log carries. */
export const TaxonomyEdit = z.object({
  type: z.literal('taxonomy-edit'),
  id: z.string().describe('The ETag that the taxonomy has after this edit'),
  productId: Id.optional().describe('Absent for the taxonomy of all products'),
  replaces: z.string().optional().describe('The edit counts only if this is the ETag before it'),
  taxonomy: Taxonomy,
});
export type TaxonomyEdit = z.infer<typeof TaxonomyEdit>;
