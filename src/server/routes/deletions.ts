import { z } from 'zod';
import type { Imports } from '../../imports/imports.ts';
import { ambiguityOf, givenTime } from '../../ledger/replay.ts';
import { formatTime } from '../../messages/incoming.ts';
import { type Deletion, Id } from '../../messages/review.ts';
import { reviewsOf } from '../../store/layout.ts';
import type { Store } from '../../store/store.ts';
import { type Api, ONE_ACCEPTED, ProductParams, SENT } from '../api.ts';
import { HttpError } from '../errors.ts';

export function deletionRoutes(api: Api, store: Store, imports: Imports): void {
  api.delete(
    '/v1/products/:id/reviews/:reviewId',
    {
      schema: {
        summary: 'Delete a review',
        params: ProductParams.extend({ reviewId: Id }),
        querystring: z.object({ source: Id.optional().describe('Needed where two sources hold the id') }),
        response: SENT,
      },
    },
    async ({ params: { id: productId, reviewId: id }, query: { source } }, reply) => {
      await imports.submit([await deletionOf(store, { productId, id, source })]);
      return reply.code(202).send(ONE_ACCEPTED);
    },
  );
  api.delete(
    '/v1/products/:id',
    { schema: { summary: "Delete all of a product's reviews", params: ProductParams, response: SENT } },
    async ({ params }, reply) => {
      await imports.submit([{ type: 'product-deletion', productId: params.id }]);
      return reply.code(202).send(ONE_ACCEPTED);
    },
  );
}

/** The message that deletes a review now. One that would become a dead letter is refused at once. */
async function deletionOf(
  store: Store,
  { productId, id, source }: Pick<Deletion, 'productId' | 'id' | 'source'>,
): Promise<Deletion> {
  const { current = [] } = (await reviewsOf(productId).get(store.partitionOf(productId), id)) ?? {};
  const held = current.filter((review) => source === undefined || (review.source ?? source) === source);
  const sources = held.flatMap((review) => review.source ?? []);
  if (held.length > 1) throw new HttpError(409, ambiguityOf(id, sources));
  // A review whose zone puts it some hours ahead would come back with its file, were it deleted before then.
  const time = held.length > 0 ? (givenTime(held[0]) ?? 0) : 0;
  const updatedAt = time > Date.now() ? formatTime(time) : undefined;
  return { type: 'review', productId, id, source, deleted: true, updatedAt };
}
