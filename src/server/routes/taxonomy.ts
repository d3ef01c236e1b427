import { z } from 'zod';
import { conflictIn } from '../../interpret/aspect-rules.ts';
import { Id } from '../../messages/review.ts';
import { MAX_TAXONOMY_BYTES, Taxonomy } from '../../messages/taxonomy.ts';
import { ALL_PRODUCTS, type StoredTaxonomy } from '../../pipeline/stored-taxonomy.ts';
import { type Api, ERRORS } from '../api.ts';
import { HttpError } from '../errors.ts';

const schema = {
  querystring: z.object({ product: Id.optional().describe('Absent for the taxonomy of all products') }),
  response: { 200: Taxonomy, ...ERRORS },
};

export function taxonomyRoutes(api: Api, stored: StoredTaxonomy): void {
  api.get(
    '/v1/taxonomy',
    { schema: { ...schema, summary: 'The stored taxonomy, with its ETag' } },
    async ({ query }, reply) => {
      const { etag, taxonomy } = await stored.get(query.product ?? ALL_PRODUCTS);
      return reply.headers({ etag: `"${etag}"`, 'cache-control': 'no-store' }).send(taxonomy);
    },
  );
  api.put(
    '/v1/taxonomy',
    {
      bodyLimit: MAX_TAXONOMY_BYTES,
      schema: {
        ...schema,
        summary: 'Replace the stored taxonomy; with If-Match, only that version',
        body: Taxonomy,
      },
    },
    async ({ query, body, headers }, reply) => {
      const conflict = conflictIn(body);
      if (conflict) throw new HttpError(400, `${conflict}.`);
      if (body.corrections?.length && query.product === undefined) {
        throw new HttpError(400, 'Corrections belong to one product. Name it with ?product=ID.');
      }
      // A proxy that compresses answers marks their ETags as weak.
      const replaces = headers['if-match']?.replace(/^W\/|"/g, '');
      const etag = await stored.put(
        query.product ?? ALL_PRODUCTS,
        body,
        replaces === '*' ? undefined : replaces,
      );
      if (etag === undefined) {
        throw new HttpError(
          412,
          'Someone has changed the taxonomy since you read it. Read it again, and repeat your edit.',
        );
      }
      return reply.header('etag', `"${etag}"`).send(body);
    },
  );
}
