import { Readable } from 'node:stream';
import { z } from 'zod';
import type { Imports } from '../../imports/imports.ts';
import { Page } from '../../messages/api.ts';
import { HeldProduct, ImportEntry, ImportRecord } from '../../messages/imports.ts';
import { jsonLines } from '../../messages/json.ts';
import { Id } from '../../messages/review.ts';
import { pageOf } from '../../queries/page.ts';
import { type Api, ERRORS, Paging, reading } from '../api.ts';

const ImportParams = z.object({ id: Id });
const Without = z.object({ without: z.array(Id).describe('Imports to take as undone') });

/** The history of imports, and what `feed` asks for. */
export function importRoutes(api: Api, imports: Imports): void {
  api.get(
    '/v1/imports',
    reading(
      'List imports, the newest first',
      Paging.extend({ digest: ImportRecord.shape.digest }),
      Page(ImportRecord),
    ),
    async ({ query }) => pageOf(await imports.history(query.digest), query),
  );
  api.delete(
    '/v1/imports/:id',
    {
      schema: { summary: 'Undo an import', params: ImportParams, response: { 202: ImportRecord, ...ERRORS } },
    },
    async ({ params }, reply) => reply.code(202).send(await imports.inTurn(() => imports.undo(params.id))),
  );

  // `feed` reads a file of any size on its own side, and needs these to import it as the server would.
  api.post(
    '/v1/feed/history',
    { schema: { summary: 'For feed: add to the history of imports', body: ImportEntry } },
    async ({ body }, reply) => {
      await imports.record(body);
      return reply.code(204).send();
    },
  );
  api.post(
    '/v1/feed/turn',
    {
      schema: {
        summary: 'For feed: whether it is the turn of an import',
        body: ImportParams,
        response: { 200: z.boolean(), ...ERRORS },
      },
    },
    ({ body }) => imports.askTurn(body.id),
  );
  api.post(
    '/v1/feed/products',
    {
      schema: {
        summary: 'For feed: the products that are held',
        body: Without,
        response: { 200: z.array(HeldProduct), ...ERRORS },
      },
    },
    ({ body }) => imports.products(body.without),
  );
  api.post(
    '/v1/feed/reviews',
    {
      schema: {
        summary: "For feed: some products' reviews, as JSON Lines of pages",
        body: Without.extend({ productIds: z.array(Id) }),
      },
    },
    ({ body }, reply) =>
      reply
        .type('application/jsonl')
        .send(Readable.from(imports.held(body.productIds, body.without)).map((page) => jsonLines([page]))),
  );
}
