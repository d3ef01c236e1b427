import { z } from 'zod';
import { Alert } from '../../messages/alert.ts';
import { Facets, MentionQuotation, Page, ProductCard } from '../../messages/api.ts';
import { Comparison, Narrowing, Slice, TrendFilter } from '../../messages/comparison.ts';
import { Digest, DigestRequest } from '../../messages/digest.ts';
import { LikelyMerges } from '../../messages/merges.ts';
import { Polarity } from '../../messages/opinions.ts';
import { Method, Ranking } from '../../messages/ranking.ts';
import {
  ANSWER_METHODS,
  Answer,
  DEFAULT_WORDS,
  MOST_MATCHES,
  Query,
  Summary,
} from '../../messages/summary.ts';
import { Themes } from '../../messages/themes.ts';
import { Period, Trend } from '../../messages/trend.ts';
import { digestOf } from '../../queries/digest.ts';
import { likelyMerges } from '../../queries/likely-merges.ts';
import type { Queries } from '../../queries/queries.ts';
import type { SummaryOptions } from '../../summaries/summarize.ts';
import { type Api, ofProduct, Paging, reading } from '../api.ts';

const Question = Narrowing.extend({
  q: Query,
  top: z.coerce
    .number()
    .int()
    .min(0)
    .max(MOST_MATCHES)
    .default(0)
    .describe('How many of the best sentences to add as matches'),
  words: z.coerce.number().int().min(1).max(10_000).default(DEFAULT_WORDS),
  method: z.enum(ANSWER_METHODS).optional(),
});

/** A comparison's two slices travel as `a.productId`, `b.from` and so on. */
const SIDES = ['a', 'b'] as const;
const Sides = z.object(
  Object.fromEntries(
    SIDES.flatMap((side) => Object.entries(Slice.shape).map(([name, schema]) => [`${side}.${name}`, schema])),
  ),
);

function sliceOf(query: Record<string, unknown>, side: (typeof SIDES)[number]): Slice {
  return Slice.parse(
    Object.fromEntries(Object.keys(Slice.shape).map((name) => [name, query[`${side}.${name}`]])),
  );
}

export function readRoutes(api: Api, queries: Queries, summaries: Partial<SummaryOptions>): void {
  api.get(
    '/v1/products',
    reading(
      'Products: open alerts first, then the most reviewed',
      Paging.extend({
        q: z.string().optional().describe('Words of an id, a name or a category, in any order'),
      }),
      Page(ProductCard),
    ),
    ({ query }) => queries.products(query),
  );
  api.get(
    '/v1/products/:id/ranking',
    ofProduct("The current ranking, or a slice's", Narrowing.extend({ method: Method.optional() }), Ranking),
    ({ params, query }) => queries.ranking(params.id, query),
  );
  api.get(
    '/v1/products/:id/themes',
    ofProduct(
      'The current themes, or their figures within a slice',
      Narrowing.extend({
        members: z.stringbool().optional().describe("Whether to add each theme's reviewIds"),
      }),
      Themes,
    ),
    ({ params, query }) => queries.themes(params.id, query),
  );
  api.get(
    '/v1/products/:id/themes/:theme/mentions',
    ofProduct(
      "The quotations behind a theme's count, newest first; `unexplained` gives the unhappy reviews in none",
      Paging.extend(Narrowing.shape),
      Page(MentionQuotation),
      { theme: z.string() },
    ),
    ({ params, query }) => queries.themeMentions(params.id, params.theme, query),
  );
  api.get(
    '/v1/products/:id/summary',
    ofProduct("The current summary, or a slice's", Narrowing, Summary),
    ({ params, query }) => queries.summary(params.id, query, summaries),
  );
  api.get(
    '/v1/products/:id/answer',
    ofProduct('Quotations that answer a question', Question, Answer),
    ({ params, query }) => queries.answer(params.id, query.q, query),
  );
  api.get(
    '/v1/products/:id/merges',
    ofProduct('Pairs of ranked aspects that may be one', z.object({}), LikelyMerges),
    async ({ params }) => ({ items: await likelyMerges((await queries.ranking(params.id)).aspects) }),
  );
  api.get(
    '/v1/products/:id/facets',
    ofProduct('The dates, sources, versions, languages and attributes to slice by', Narrowing, Facets),
    ({ params, query }) => queries.facets(params.id, query),
  );
  api.get(
    '/v1/products/:id/trends',
    ofProduct(
      'Figures by period, oldest first',
      Paging.extend({ period: Period.default('week'), ...TrendFilter.shape }),
      Page(Trend),
    ),
    ({ params, query }) => queries.trends(params.id, query),
  );
  api.get(
    '/v1/products/:id/alerts',
    ofProduct(
      'Alerts, newest first; given a slice, those that count a review of it',
      Paging.extend(Narrowing.shape),
      Page(Alert),
    ),
    ({ params, query }) => queries.alerts(params.id, query),
  );
  api.get(
    '/v1/products/:id/digest',
    ofProduct('What changed in one week or day', DigestRequest, Digest),
    ({ params, query }) => digestOf(queries, params.id, query),
  );
  api.get(
    '/v1/products/:id/aspects/:aspect/mentions',
    ofProduct(
      "The quotations behind an aspect's counts, newest first",
      Paging.extend({ ...Narrowing.shape, polarity: Polarity.optional() }),
      Page(MentionQuotation),
      { aspect: z.string() },
    ),
    ({ params, query }) => queries.mentions(params.id, params.aspect, query),
  );
  api.get(
    '/v1/compare',
    reading('Two slices side by side', Sides.extend({ method: Method.optional() }), Comparison),
    ({ query }) =>
      queries.compare(sliceOf(query, 'a'), sliceOf(query, 'b'), Method.optional().parse(query.method)),
  );
}
