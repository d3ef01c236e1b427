import { z } from 'zod';
import { MAX_ASPECT_NAME_LENGTH } from './limits.ts';
import { Polarity, Span } from './opinions.ts';
import { Id } from './review.ts';
import { MAX_THEME_NAME_LENGTH, ThemeKind } from './themes.ts';

export const MAX_TAXONOMY_BYTES = 512 * 1024;
export const MOST_DEFINED_THEMES = 200;
const MOST_EXAMPLES = 100;
const MOST_CORRECTIONS = 2000;

export const SECTIONS = 'merge, split, rename, ignore and themes';

/** An aspect's id, or the words of a mention. */
export const Term = z
  .string({ error: 'expected a term' })
  .trim()
  .toLowerCase()
  .max(MAX_ASPECT_NAME_LENGTH, `a term has at most ${MAX_ASPECT_NAME_LENGTH} characters`)
  .regex(/[\p{L}\p{N}]/u, 'a term needs a letter or a digit');
export const Terms = z.array(Term, { error: 'expected a list of terms, such as [display, panel]' });

/** The sections of a taxonomy that regroup aspects. */
export const AspectRules = z.object({
  merge: z.record(Term, Terms).optional().describe('The listed entries become the named aspect'),
  split: Terms.optional().describe('Each entry becomes an aspect of its own'),
  rename: z.record(Term, Term).optional().describe("An aspect's id is replaced, after the other sections"),
  ignore: Terms.optional().describe('Mentions of the entries are dropped'),
});
export type AspectRules = z.infer<typeof AspectRules>;

/** Some words of a review. It holds none of them, so that they leave with their review. */
export const Place = z.strictObject({
  reviewId: Id,
  source: Id.optional(),
  ...Span.shape,
  digest: z
    .string()
    .max(16)
    .optional()
    .describe('Of its words; the place is void once other words stand there'),
});
export type Place = z.infer<typeof Place>;

/** What a person says of the mention at a place, whatever a model finds there. */
export const Correction = Place.extend({
  aspect: Term.nullable().describe('null if it is about no aspect'),
  polarity: Polarity,
});
export type Correction = z.infer<typeof Correction>;

export const ThemeName = z
  .string({ error: "expected a theme's name" })
  .trim()
  .max(MAX_THEME_NAME_LENGTH, `a theme's name has at most ${MAX_THEME_NAME_LENGTH} characters`)
  .refine((name) => /[\p{L}\p{N}]/u.test(name), "a theme's name needs a letter or a digit");

const Example = z.union([z.string(), Place], { error: 'expected a text; put it in quotes' });
export type Example = z.infer<typeof Example>;

const listOf = <Entry extends z.ZodType>(entry: Entry) =>
  z
    .array(entry, { error: 'expected a list of texts' })
    .max(MOST_EXAMPLES, `a list has at most ${MOST_EXAMPLES} entries`)
    .default([]);

/** A team's own theme, less its name. */
export const ThemeDefinition = z.strictObject({
  kind: ThemeKind.default('problem'),
  examples: listOf(Example).describe(
    'Phrases, sentences or whole reviews that are in it, or places in reviews',
  ),
  not: listOf(Example).describe('Those that are not'),
  includes: listOf(z.string()).describe(
    'The ids of found themes that count as it: one renames, and several merge',
  ),
  hidden: z.boolean().default(false),
});
export type ThemeDefinition = z.infer<typeof ThemeDefinition>;

/** The stored taxonomy of all products, or of one. */
export const Taxonomy = z.strictObject(
  {
    ...AspectRules.shape,
    themes: z
      .record(ThemeName, ThemeDefinition)
      .refine(
        (themes) => Object.keys(themes).length <= MOST_DEFINED_THEMES,
        `there may be ${MOST_DEFINED_THEMES} themes at most`,
      )
      .default({}),
    corrections: z
      .array(Correction)
      .max(MOST_CORRECTIONS, `there may be ${MOST_CORRECTIONS} corrections at most`)
      .optional()
      .describe('Only in the taxonomy of one product'),
  },
  {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `"${issue.keys[0]}" is no section; the sections are corrections, ${SECTIONS}`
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

/** What an analyzer writes to the same log when it starts, unless the last such record says the same. */
export const AnalyzerStart = z.object({
  type: z.literal('analyzer-start'),
  fingerprint: z.string(),
  aspects: AspectRules.optional().describe('From the file of its --taxonomy'),
});
export type AnalyzerStart = z.infer<typeof AnalyzerStart>;
