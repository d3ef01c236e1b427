import { z } from 'zod';
import { Language, Review, TextField } from './review.ts';

export const Polarity = z.enum(['positive', 'negative', 'neutral']);
export type Polarity = z.infer<typeof Polarity>;

export const MentionKind = z.enum(['aspect', 'implicit', 'general']);
export type MentionKind = z.infer<typeof MentionKind>;

/** `review[field].slice(from, to)` is the text. */
export const Span = z.object({ field: TextField, from: z.int().min(0), to: z.int().min(0) });
export type Span = z.infer<typeof Span>;

export const Mention = z.object({
  aspect: z.string().describe("The aspect's id: its readable lower-case name"),
  term: z.string().describe('The words of the span, as written'),
  kind: MentionKind,
  ...Span.shape,
  polarity: Polarity,
  confidence: z.number(),
  proper: z
    .literal(true)
    .optional()
    .describe('A name that the model does not know, of a product with none given'),
  sentence: z.int().min(0).describe("Index into the review's sentences"),
  tagged: MentionKind.optional().describe("The tagger's own kind, where grouping changed it"),
  means: z
    .string()
    .optional()
    .describe(
      "What is grouped in place of the term: the aspect that it implies, or its English word ('' for none)",
    ),
});
export type Mention = z.infer<typeof Mention>;

/** A mention as the tagger found it, before it is given an aspect. */
export const Finding = Mention.omit({ aspect: true });
export type Finding = z.infer<typeof Finding>;

/** What the language stages find in one review. */
export const Analysis = z.object({
  verdict: Polarity.describe('The sentiment of the whole review, judged from its words alone'),
  language: Language.optional(),
  foreign: z.literal(true).optional().describe('Its language is not read, so it has no mentions'),
  sentences: z.array(Span.extend({ language: Language.optional().describe("Where it is not the review's") })),
  mentions: z.array(Mention),
  unnamed: z
    .array(Finding)
    .optional()
    .describe('Terms such as "husband", which name no aspect unless a taxonomy lists them'),
  clauses: z
    .string()
    .optional()
    .describe("The clauses that themes are made of, with their vectors, in the theme encoder's own packing"),
  analyzer: z.string().optional().describe('The fingerprint of the analyzer; absent for any other tagger'),
});
export type Analysis = z.infer<typeof Analysis>;

/** A review with its analysis. It keeps the text, which the ranker quotes. */
export const Opinions = Review.extend({
  type: z.literal('opinions'),
  ...Analysis.shape,
  languageGiven: z
    .literal(true)
    .optional()
    .describe('The language came with the review, and was not detected'),
});
export type Opinions = z.infer<typeof Opinions>;

/** The review as it was sent. */
export function reviewOf({ language, languageGiven, ...rest }: Opinions): Review {
  return Review.parse({ ...rest, ...(languageGiven && { language }), type: 'review' });
}

export function textOf(review: Pick<Review, TextField>, { field, from, to }: Span): string {
  return review[field]?.slice(from, to) ?? '';
}

/** Reviews that were stored before languages were detected have sentences only in English. */
export function languageAt({ language = 'en', sentences }: Opinions, sentence: number): string {
  return sentences[sentence].language ?? language;
}

/** A sentence of a review, word for word. */
export const Quotation = z.object({
  text: z.string(),
  reviewId: z.string(),
  source: z.string().optional(),
  ...Span.shape,
  language: Language.optional(),
  aspects: z.array(z.string()),
  polarity: Polarity,
});
export type Quotation = z.infer<typeof Quotation>;

export const SIGN = { positive: 1, negative: -1, neutral: 0 } as const;

/** Praise less complaints, as a polarity. */
export function netPolarity(mentions: readonly Pick<Mention, 'polarity'>[]): Polarity {
  const net = mentions.reduce((sum, { polarity }) => sum + SIGN[polarity], 0);
  return net > 0 ? 'positive' : net < 0 ? 'negative' : 'neutral';
}

/** Quotes one sentence. With an `aspect`, the polarity is the sentence's opinion on that aspect. */
export function quote(opinions: Opinions, sentence: number, aspect?: string): Quotation {
  const span = opinions.sentences[sentence];
  const mentions = opinions.mentions.filter((mention) => mention.sentence === sentence);
  return {
    text: textOf(opinions, span),
    reviewId: opinions.id,
    ...(opinions.source && { source: opinions.source }),
    ...span,
    language: languageAt(opinions, sentence),
    aspects: [...new Set(mentions.filter(({ kind }) => kind !== 'general').map((each) => each.aspect))],
    polarity: netPolarity(mentions.filter((each) => aspect === undefined || each.aspect === aspect)),
  };
}
