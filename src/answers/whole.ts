/** Answers to questions about the whole product, from its themes and its explanations. */
import type { Themed } from '../explanations/traits.ts';
import type { Resolved } from '../interpret/resolved.ts';
import { readLabelled } from '../language/model-files.ts';
import type { Slice } from '../messages/comparison.ts';
import type { Polarity, Quotation } from '../messages/opinions.ts';
import { TEXT_FIELDS, unitRating } from '../messages/review.ts';
import type { AnswerTheme, Subject } from '../messages/summary.ts';
import { isTrouble, type Theme } from '../messages/themes.ts';
import { filterGradually } from '../store/gradually.ts';
import { lengthOf } from '../summaries/words.ts';
import { quotesOf } from '../themes/wording.ts';
import type { Product, Reply } from './product.ts';

export interface Limits {
  words: number;
  top: number;
}

const LISTED = 5;
const LEAVING = new RegExp(
  `\\b(?:${readLabelled('leaving').get('leaving')?.join('|').replaceAll("'", "['’]")})\\b`,
  'i',
);
/** Whoever rates this high is telling of something else that they left. */
const STAYING_FROM = 0.6;

const ofKind = (themes: readonly Theme[], kind: Theme['kind']) =>
  themes.filter((theme) => theme.kind === kind);
const commonestFirst = <Each extends { reviews: number }>(themes: readonly Each[]) =>
  themes.toSorted((a, b) => b.reviews - a.reviews);

/** The themes that answer each kind of question, and the opinion of a review that is in one: else its verdict. */
const CHOICES = {
  problems: { choose: (themes: Theme[]) => themes.filter(isTrouble), polarity: 'negative' },
  requests: { choose: (themes: Theme[]) => commonestFirst(ofKind(themes, 'request')), polarity: undefined },
  praise: { choose: (themes: Theme[]) => ofKind(themes, 'praise'), polarity: 'positive' },
  rivals: { choose: (themes: Theme[]) => ofKind(themes, 'rival'), polarity: undefined },
  overview: {
    choose: (themes: Theme[]) =>
      commonestFirst([
        ...themes.filter(isTrouble).slice(0, 3),
        ...ofKind(themes, 'praise').slice(0, LISTED - 3),
      ]),
    polarity: undefined,
  },
} satisfies Partial<Record<Subject, { choose(themes: Theme[]): Theme[]; polarity: Polarity | undefined }>>;

export async function answerFromThemes(
  product: Product,
  about: keyof typeof CHOICES,
  slice: Slice,
  limits: Limits,
): Promise<Reply> {
  const { themes, catalogue } = await product.themes(slice);
  const { choose, polarity } = CHOICES[about];
  const listed = choose(themes.filter(({ reviews }) => reviews > 0)).slice(0, LISTED);
  const reviews = (await product.reviews(slice, catalogue)).filter((review) =>
    listed.some(({ id }) => isIn(review, id)),
  );
  return replyOf(about, listed, reviews, limits, polarity);
}

/** The problems of those who say that they have given the product up, counted among those reviews. */
export async function answerOnLeaving(product: Product, slice: Slice, limits: Limits): Promise<Reply> {
  const { themes, catalogue } = await product.themes({});
  const leavers = await filterGradually(await product.reviews(slice, catalogue), ({ opinions }) =>
    isLeaving(opinions),
  );
  const reasons = themes.filter(isTrouble).map((theme) => ({
    ...theme,
    cost: null,
    reviews: leavers.filter((review) => isIn(review, theme.id)).length,
    quotes: quotesOf(leavers.flatMap(({ members }) => members.filter(({ entry }) => entry.id === theme.id))),
  }));
  const listed = commonestFirst(reasons.filter(({ reviews }) => reviews > 0)).slice(0, LISTED);
  return replyOf('leaving', listed, leavers, limits, 'negative');
}

function isLeaving(review: Resolved): boolean {
  const rating = unitRating(review);
  const isDispleased = rating === undefined ? review.verdict !== 'positive' : rating < STAYING_FROM;
  return isDispleased && TEXT_FIELDS.some((field) => LEAVING.test(review[field] ?? ''));
}

/** It counts the later period's reviews. Where no cause stands out, it lists that period's problems. */
export async function answerOnChange(product: Product, a: Slice, b: Slice, limits: Limits): Promise<Reply> {
  const { meanRating, explanation } = await product.compare(a, b);
  const change = meanRating && explanation ? { before: a, meanRating, explanation } : undefined;
  const causes = explanation?.parts.filter(({ kind }) => kind !== 'unexplained') ?? [];
  if (causes.length === 0) return { ...(await answerFromThemes(product, 'problems', b, limits)), change };

  const { themes } = await product.themes(b);
  const listed = causes.flatMap(({ kind, id }) =>
    themes.filter((theme) => kind === 'theme' && theme.id === id),
  );
  return {
    ...replyOf('change', listed.slice(0, LISTED), await product.reviews(b), limits),
    ...quoted(causes, limits),
    change,
  };
}

const isIn = ({ members }: Themed, theme: string) => members.some(({ entry }) => entry.id === theme);

function replyOf(
  about: Subject,
  themes: readonly Theme[],
  reviews: readonly Themed[],
  limits: Limits,
  polarity?: Polarity,
): Reply {
  return {
    about,
    themes: themes.map(listingOf),
    counted: new Map(reviews.map(({ opinions }) => [opinions, polarity ?? opinions.verdict])),
    ...quoted(themes, limits),
  };
}

export function listingOf({ id, name, kind, reviews, cost, quotes }: Theme): AnswerTheme {
  return { id, name, kind, reviews, cost, quotes };
}

/** The first quotation of each, then the second of each, as far as they fit. */
function quoted(
  items: readonly { quotes: Quotation[] }[],
  { words, top }: Limits,
): Pick<Reply, 'sentences' | 'matches'> {
  const inTurn = items
    .flatMap(({ quotes }) => quotes.map((quotation, place) => ({ quotation, place })))
    .sort((a, b) => a.place - b.place)
    .map(({ quotation }) => quotation)
    .filter(({ text }, at, all) => all.findIndex((other) => other.text === text) === at);
  const sentences: Quotation[] = [];
  let left = words;
  for (const quotation of inTurn) {
    if (lengthOf(quotation.text) > left) continue;
    sentences.push(quotation);
    left -= lengthOf(quotation.text);
  }
  return { sentences, matches: inTurn.slice(0, top) };
}
