import type { Imports } from '../../imports/imports.ts';
import { mergeTaxonomies } from '../../imports/merged-taxonomy.ts';
import { merging, renaming } from '../../imports/product-edits.ts';
import { ProductMerge, ProductRename } from '../../messages/review.ts';
import type { StoredTaxonomy } from '../../pipeline/stored-taxonomy.ts';
import { type Api, ONE_ACCEPTED, ProductParams, SENT } from '../api.ts';

export function productRoutes(api: Api, imports: Imports, taxonomies: StoredTaxonomy): void {
  const edit = { params: ProductParams, response: SENT };
  api.patch(
    '/v1/products/:id',
    { schema: { ...edit, summary: 'Rename a product', body: ProductRename.pick({ productName: true }) } },
    async ({ params, body }, reply) => {
      await imports.submit(await renaming(imports.service, params.id, body.productName));
      return reply.code(202).send(ONE_ACCEPTED);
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
      return reply.code(202).send(ONE_ACCEPTED);
    },
  );
}
