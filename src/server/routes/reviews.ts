import { Readable } from 'node:stream';
import { z } from 'zod';
import { Page } from '../../messages/api.ts';
import { FoundReview, ReviewFilter } from '../../messages/found-review.ts';
import { jsonLines } from '../../messages/json.ts';
import { Id } from '../../messages/review.ts';
import { reviewsCsv } from '../../messages/reviews-csv.ts';
import type { Queries } from '../../queries/queries.ts';
import { type Api, ofProduct, Paging, ProductParams } from '../api.ts';

/** The reviews behind any count: a page of them, one of them, or all as a stream. */
export function reviewRoutes(api: Api, queries: Queries): void {
  api.get(
    '/v1/products/:id/reviews',
    ofProduct(
      'Reviews with their themes and aspects, newest first',
      ReviewFilter.extend(Paging.shape),
      Page(FoundReview),
    ),
    ({ params, query }) => queries.reviews(params.id, query),
  );
  api.get(
    '/v1/products/:id/reviews/:reviewId',
    ofProduct('One review, with its themes and aspects', z.object({ source: Id.optional() }), FoundReview, {
      reviewId: Id,
    }),
    ({ params, query }) => queries.review(params.id, params.reviewId, query.source),
  );

  const streamed = (format: string) => ({
    schema: { summary: `All such reviews, as ${format}`, params: ProductParams, querystring: ReviewFilter },
  });
  api.get('/v1/products/:id/reviews.jsonl', streamed('JSON Lines'), async ({ params, query }, reply) => {
    const reviews = await queries.allReviews(params.id, query);
    return reply.type('application/x-ndjson').send(Readable.from(reviews).map(jsonLines));
  });
  api.get('/v1/products/:id/reviews.csv', streamed('CSV'), async ({ params, query }, reply) => {
    const reviews = await queries.allReviews(params.id, query);
    const attributes = (await queries.facets(params.id)).attributes.map(({ name }) => name);
    return reply
      .type('text/csv; charset=utf-8')
      .header('content-disposition', 'attachment; filename="reviews.csv"')
      .send(Readable.from(reviewsCsv(reviews, attributes)));
  });
}
