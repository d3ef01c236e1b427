import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { ImportReceipt, Receipt } from '../../messages/api.ts';
import { IncomingReview } from '../../messages/incoming.ts';
import { Id, type Submission } from '../../messages/review.ts';
import type { Runtime } from '../../pipeline/ports.ts';
import { type Api, ERRORS, ProductParams } from '../api.ts';
import { deletionOf } from '../deletion.ts';
import { apiError, HttpError } from '../errors.ts';
import { ImportQuery, readImport } from '../imports.ts';
import { type Posted, readBody } from '../posted.ts';

const RETRY_AFTER_SECONDS = 1;

export function writeRoutes(api: Api, runtime: Runtime, maxBacklog: number): void {
  // Clients label these bodies in many ways, or not at all, so the content decides.
  api.removeAllContentTypeParsers();
  api.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
  const bodyOf = ({ body }: FastifyRequest) => (Buffer.isBuffer(body) ? body : Buffer.alloc(0));

  const submit = (submissions: Submission[]) =>
    runtime.submit(submissions.map((submission) => ({ submission })));

  async function refuseWhenBehind(_request: FastifyRequest, reply: FastifyReply): Promise<void> {
    const backlog = await runtime.backlog();
    if (backlog <= maxBacklog) return;
    reply.header('retry-after', RETRY_AFTER_SECONDS);
    throw new HttpError(
      429,
      `The pipeline is ${backlog} reviews behind. Nothing was accepted; send it again shortly.`,
    );
  }

  async function acknowledge(reply: FastifyReply, posted: Posted, extra?: object): Promise<FastifyReply> {
    const receipt = { ...posted.receipt(), ...extra };
    if (receipt.accepted === 0 && receipt.rejected.length > 0) {
      return reply
        .code(400)
        .send({ ...apiError(400, `Nothing was accepted: ${receipt.rejected[0].cause}`), ...receipt });
    }
    await submit(posted.submissions);
    return reply.code(202).send(receipt);
  }

  api.post(
    '/v1/reviews',
    {
      preHandler: refuseWhenBehind,
      // The schema describes the body; its entries are checked one by one, so that the good ones go on.
      validatorCompiler: () => () => true,
      schema: {
        summary: 'Add, edit or delete reviews: one, a JSON array, or JSON Lines',
        body: z.union([IncomingReview, z.array(IncomingReview)]),
        response: { 202: Receipt, ...ERRORS },
      },
    },
    async (request, reply) => {
      const body = bodyOf(request);
      if (body.length === 0)
        throw new HttpError(400, 'The body is empty. Send a review, a JSON array or JSON Lines.');
      return acknowledge(reply, await readBody(body));
    },
  );

  api.post(
    '/v1/imports',
    {
      preHandler: refuseWhenBehind,
      schema: {
        summary: "Import a review file in any format that the commands read; the body is the file's bytes",
        querystring: ImportQuery,
        response: { 202: ImportReceipt, ...ERRORS },
      },
    },
    async (request, reply) => {
      const { posted, ...account } = await readImport(bodyOf(request), request.query);
      return acknowledge(reply, posted, account);
    },
  );

  const deleted = { 202: Receipt, ...ERRORS };
  api.delete(
    '/v1/products/:id/reviews/:reviewId',
    {
      schema: {
        summary: 'Delete a review',
        params: ProductParams.extend({ reviewId: Id }),
        querystring: z.object({ source: Id.optional().describe('Needed where two sources hold the id') }),
        response: deleted,
      },
    },
    async ({ params: { id: productId, reviewId: id }, query: { source } }, reply) => {
      const deletion = await deletionOf(runtime.store, { productId, id, source });
      await submit([deletion]);
      return reply.code(202).send({ accepted: 1, rejected: [] });
    },
  );
  api.delete(
    '/v1/products/:id',
    { schema: { summary: "Delete all of a product's reviews", params: ProductParams, response: deleted } },
    async ({ params }, reply) => {
      await submit([{ type: 'product-deletion', productId: params.id }]);
      return reply.code(202).send({ accepted: 1, rejected: [] });
    },
  );
}
