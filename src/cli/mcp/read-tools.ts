import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { z } from 'zod';
import { Narrowing } from '../../messages/comparison.ts';
import { ReviewFilter } from '../../messages/found-review.ts';
import { Id, TEXT_FIELDS } from '../../messages/review.ts';
import { productSearch } from '../../messages/search.ts';
import { Query } from '../../messages/summary.ts';
import { ThemeKind } from '../../messages/themes.ts';
import { Period } from '../../messages/trend.ts';
import type { Lookups } from '../lookups.ts';
import {
  atMost,
  briefly,
  fitted,
  pageOf,
  paging,
  quoted,
  reply,
  shortened,
  withShortQuotes,
} from './replies.ts';

export const productId = Id.describe('As list_products gives it');

const ASPECTS_A_PERIOD = 5;
const FACET_VALUES = 20;
const DIFFERENCES = 10;
const FIELD_LENGTH = 2000;
/** A model that has guessed one of these must not report that no review says so. */
const EXACT = ['aspect', 'source', 'version', 'where'];
const NO_MATCH =
  'Aspects, sources, versions and attributes match exactly, capitals included. get_ranking and list_slices give them.';

/** The lookups of files come only once those have been analysed, and the client need not wait for that to connect. */
export function addReadTools(server: McpServer, opening: Promise<Lookups>): void {
  function add<Input extends z.ZodObject>(
    name: string,
    description: string,
    inputSchema: Input,
    read: (lookups: Lookups, input: z.infer<Input>) => Promise<Record<string, unknown>>,
  ): void {
    // A filter that is misspelt must not give the counts of all reviews.
    const strict: z.ZodObject = inputSchema.strict();
    const annotations = { readOnlyHint: true, openWorldHint: false };
    server.registerTool(name, { description, inputSchema: strict, annotations }, async (input) => {
      const answer = await read(await opening, input as z.infer<Input>);
      const isEmpty = (answer.reviews ?? answer.total) === 0 && EXACT.some((field) => field in input);
      return reply(isEmpty ? { ...answer, note: NO_MATCH } : answer);
    });
  }

  add(
    'list_products',
    'The products, with their counts of reviews, mean ratings and open alerts. Start here.',
    z.object({
      search: z.string().default('').describe('Words of an id, a name or a category'),
      ...paging(25),
    }),
    async (lookups, { search, ...page }) =>
      pageOf((await lookups.products()).filter(productSearch(search)), page),
  );

  add(
    'get_themes',
    "A product's recurring problems and requests, in the order in which to act on them, then its praise and rivals. " +
      'Each has its count of reviews, and its cost: the stars by which the mean rating is lower for it.',
    Narrowing.extend({ productId, kind: ThemeKind.optional(), ...paging(25) }),
    async (lookups, { productId, kind, offset, limit, ...slice }) => {
      const { reviews, unhappy, unexplained, ratingScale, window, themes } = await lookups.themes(
        productId,
        slice,
        false,
      );
      const listed = themes
        .filter((theme) => theme.kind === (kind ?? theme.kind))
        .map(({ trend: _trend, formerIds: _formerIds, ...theme }) => withShortQuotes(theme));
      const { items, ...page } = pageOf(listed, { offset, limit });
      return { productId, reviews, unhappy, unexplained, ratingScale, window, ...page, themes: items };
    },
  );

  add(
    'get_ranking',
    "A product's aspects, such as battery or price, by their importance to its rating. Each has its counts of praise " +
      'and complaints, its impact in stars, and its gain: the stars that fixing its complaints might win.',
    Narrowing.extend({ productId, ...paging(20) }),
    async (lookups, { productId, offset, limit, ...slice }) => {
      const { aspects, correlations: _correlations, ...ranking } = await lookups.ranking(productId, slice);
      const { items, ...page } = pageOf(aspects, { offset, limit });
      return { ...ranking, ...page, aspects: items };
    },
  );

  add(
    'get_trends',
    "A product's mean rating and count of reviews in each period, newest first, with the most mentioned aspects or one that is named.",
    Narrowing.extend({
      productId,
      period: Period.default('month'),
      aspect: z.string().optional().describe('An id, as get_ranking gives it'),
      ...paging(24),
    }),
    async (lookups, { productId, period, aspect, offset, limit, ...slice }) => {
      const trends = (
        await lookups.trends(productId, period, slice, aspect ? [aspect] : undefined)
      ).toReversed();
      const listed = trends.map(({ start, reviews, meanRating, ratingScale, aspects }) => ({
        start,
        reviews,
        meanRating,
        ratingScale,
        aspects: aspect ? aspects.filter(({ id }) => id === aspect) : aspects.slice(0, ASPECTS_A_PERIOD),
      }));
      return { productId, period, ...pageOf(listed, { offset, limit }) };
    },
  );

  add(
    'get_alerts',
    "A product's incidents, newest first: bursts of one trouble, falls of the rating and changes in volume.",
    Narrowing.extend({ productId, ...paging(10) }),
    async (lookups, { productId, offset, limit, ...slice }) => {
      const alerts = await lookups.alerts(productId, slice);
      const listed = alerts.map(({ signs: _signs, ...alert }) => withShortQuotes(alert));
      return pageOf(listed, { offset, limit });
    },
  );

  const Side = Narrowing.extend({
    productId: productId.optional().describe('To compare with another product'),
  }).strict();
  add(
    'explain_change',
    "Why a product's mean rating differs between two periods, versions, sources or other slices: b less a, in parts that add up to it.",
    z.object({
      productId,
      a: Side.describe('Such as {"from":"2026-02","to":"2026-02"} or {"version":"3.9"}'),
      b: Side,
    }),
    async (lookups, { productId, a, b }) => {
      const comparison = await lookups.compare({ productId, ...a }, { productId, ...b }, 'em');
      const { meanRating, ratingScale, overlap, explanation, themes, aspects } = comparison;
      return {
        reviews: { a: comparison.a.ranking.reviews, b: comparison.b.ranking.reviews, overlap },
        meanRating,
        ratingScale,
        explanation: briefly(explanation),
        themes: themes.slice(0, DIFFERENCES),
        complaintShares: aspects
          .slice(0, DIFFERENCES)
          .map(({ id, complaintShare }) => ({ id, ...complaintShare })),
      };
    },
  );

  add(
    'answer_question',
    "Answers a question in the reviewers' own words, with how many reviews speak of the matter and how they split.",
    Narrowing.extend({ productId, question: Query }),
    async (lookups, { productId, question, ...slice }) => {
      const options = { ...slice, method: 'semantic', words: 200, top: 0 } as const;
      const {
        sentences,
        matches: _matches,
        themes,
        change,
        ...answer
      } = await lookups.answer(productId, question, options);
      return {
        ...answer,
        themes: themes.map(withShortQuotes),
        change: change && { ...change, explanation: briefly(change.explanation) },
        sentences: sentences.map((each) => ({ ...quoted(each), polarity: each.polarity })),
      };
    },
  );

  add(
    'find_reviews',
    'The whole reviews behind any count, newest first: those of a theme, an aspect, a question, some words or a slice. `total` counts them all.',
    ReviewFilter.extend({ productId, ...paging(20) }),
    async (lookups, { productId, offset, limit, ...filter }) => {
      const { items, total } = await lookups.pageOfReviews(productId, {
        ...filter,
        ...atMost({ offset, limit }),
      });
      const listed = items.map(({ type: _type, productId: _productId, productName: _name, ...review }) => {
        for (const field of TEXT_FIELDS) review[field] &&= shortened(review[field], FIELD_LENGTH);
        return review;
      });
      return fitted(listed, offset, total);
    },
  );

  add(
    'list_slices',
    "The dates, and the commonest sources, versions, languages and attributes, by which a product's reviews can be narrowed.",
    z.object({ productId }),
    async (lookups, { productId }) => {
      const { sources, versions, languages, attributes, ...dates } = await lookups.facets(productId);
      const some = <Value>(values: Value[]) => values.slice(0, FACET_VALUES);
      return {
        ...dates,
        sources: some(sources),
        versions: some(versions),
        languages: some(languages),
        attributes: some(attributes).map(({ name, values }) => ({ name, values: some(values) })),
      };
    },
  );
}
