import { Readable } from 'node:stream';
import { z } from 'zod';
import type { Imports } from '../../imports/imports.ts';
import { mergeTaxonomies } from '../../imports/merged-taxonomy.ts';
import { merging, renaming } from '../../imports/product-edits.ts';
import { Page, Receipt } from '../../messages/api.ts';
import { HeldProduct, ImportEntry, ImportRecord } from '../../messages/imports.ts';
import { Id, ProductMerge, ProductRename } from '../../messages/review.ts';
import type { StoredTaxonomy } from '../../pipeline/stored-taxonomy.ts';
import { pageOf } from '../../queries/page.ts';
import { type Api, ERRORS, Paging, ProductParams, takeBodiesAsJson } from '../api.ts';

const ImportParams = z.object({ id: Id });
const Without = z.object({ without: z.array(Id).describe('Imports to take as undone') });

/** The history of imports, and edits of whole products. Their bodies are JSON, however they are labelled. */
export function importRoutes(api: Api, imports: Imports, taxonomies: StoredTaxonomy): void {
  takeBodiesAsJson(api);

  api.get(
    '/v1/imports',
    {
      schema: {
        summary: 'List imports, the newest first',
        querystring: Paging.extend({ digest: ImportRecord.shape.digest }),
        response: { 200: Page(ImportRecord), ...ERRORS },
      },
    },
    async ({ query }) => pageOf(await imports.history(query.digest), query),
  );
  api.delete(
    '/v1/imports/:id',
    {
      schema: { summary: 'Undo an import', params: ImportParams, response: { 202: ImportRecord, ...ERRORS } },
    },
    async ({ params }, reply) => reply.code(202).send(await imports.inTurn(() => imports.undo(params.id))),
  );

  const edit = { params: ProductParams, response: { 202: Receipt, ...ERRORS } };
  api.patch(
    '/v1/products/:id',
    { schema: { ...edit, summary: 'Rename a product', body: ProductRename.pick({ productName: true }) } },
    async ({ params, body }, reply) => {
      await imports.submit(await renaming(imports.service, params.id, body.productName));
      return reply.code(202).send({ accepted: 1, rejected: [] });
    },
  );
  api.post(
    '/v1/products/:id/merge',
    { schema: { ...edit, summary: 'Merge a product into another', body: ProductMerge.pick({ into: true }) } },
    async ({ params, body }, reply) => {
      await imports.inTurn(async () => {
        const [name, merge] = await merging(imports.service, params.id, body.into);
        await mergeTaxonomies(taxonomies, merge);
        await imports.submit([name, merge]);
      });
      return reply.code(202).send({ accepted: 1, rejected: [] });
    },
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
        .send(
          Readable.from(imports.held(body.productIds, body.without)).map(
            (page) => `${JSON.stringify(page)}\n`,
          ),
        ),
  );
}
