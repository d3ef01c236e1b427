import { z } from 'zod';
import { Quotation } from './opinions.ts';
import { Ranking } from './ranking.ts';
import { Id, RatingScale, Time } from './review.ts';
import { THEME_KINDS } from './theme-basics.ts';
import { Period } from './trend.ts';

export * from './theme-basics.ts';

export const ThemeKind = z.enum(THEME_KINDS);
export type ThemeKind = z.infer<typeof ThemeKind>;

export const Theme = z.object({
  id: z.string().describe('Keeps its meaning as reviews arrive, though the name may change'),
  name: z.string(),
  kind: ThemeKind,
  aspect: z.string().nullable().describe('The aspect that its reviews most often speak of, if any'),
  defined: z.boolean().describe('The taxonomy names it'),
  reviews: z.int(),
  cost: z
    .number()
    .nullable()
    .describe('The stars by which the mean rating is lower for it; null for praise, rivals and no ratings'),
  costInterval: z.tuple([z.number(), z.number()]).nullable().describe('The 90% range of its cost'),
  trend: z.array(z.int()).describe("Its reviews in each of the message's periods"),
  quotes: z.array(Quotation).describe('The most typical first'),
  formerIds: z.array(z.string()).describe('Themes that were merged into it'),
  reviewIds: z.array(z.string()).optional().describe('Given when members are asked for'),
});
export type Theme = z.infer<typeof Theme>;

const PackedVector = z.string();

/** A theme that was found in the reviews. */
export const FoundTheme = z.object({
  id: z.string(),
  praise: z.boolean(),
  centre: PackedVector,
  members: z.array(z.string()).describe('The ids of a few of its reviews, by which another encoder finds it'),
  formerIds: z.array(z.string()),
});
export type FoundTheme = z.infer<typeof FoundTheme>;

/** A team's own theme, as it applies to one product. */
export const DefinedTheme = z.object({
  id: z.string(),
  name: z.string(),
  kind: ThemeKind,
  hidden: z.boolean(),
  includes: z.array(z.string()).describe('The found themes that count as this one'),
  centres: z.array(PackedVector).describe("Its own centre, then each example's"),
  not: z.array(PackedVector),
});
export type DefinedTheme = z.infer<typeof DefinedTheme>;

/** All that decides which themes a clause is in. */
export const Catalogue = z.object({
  encoder: z.string().optional().describe('The fingerprint of the model whose vectors these are'),
  clauses: z.int().describe('How many clauses the product had when all of them were last searched'),
  found: z.array(FoundTheme),
  defined: z.array(DefinedTheme),
});
export type Catalogue = z.infer<typeof Catalogue>;

export const Themes = z.object({
  type: z.literal('themes'),
  productId: Id,
  version: z.int(),
  productName: z.string().optional(),
  reviews: z.int().describe('The reviews that the counts are of'),
  unhappy: z.int().describe('Those with words, and a low rating or, without one, a negative verdict'),
  unexplained: z
    .number()
    .nullable()
    .describe('The share of unhappy reviews that are in no problem or request; null where none is unhappy'),
  ratingScale: RatingScale.describe('The scale on which costs stand'),
  window: Ranking.shape.window,
  period: Period,
  periods: z
    .array(z.object({ start: Time, reviews: z.int() }))
    .describe("Up to twelve, ending with the newest review's"),
  themes: z.array(Theme).describe('Problems and requests in the order to act in, then praise, then rivals'),
  hidden: z
    .array(Theme.pick({ id: true, name: true }))
    .optional()
    .describe('The found themes that a taxonomy hides by their ids'),
  catalogue: Catalogue.describe("For aspectrank's own use: it lets ids outlast a lost store"),
});
export type Themes = z.infer<typeof Themes>;
