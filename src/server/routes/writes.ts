import type { FastifyReply, FastifyRequest } from 'fastify';
import { validatorCompiler } from 'fastify-type-provider-zod';
import { z } from 'zod';
import type { Imports } from '../../imports/imports.ts';
import type { ApiError, Receipt } from '../../messages/api.ts';
import { InputError, UnavailableError } from '../../messages/errors.ts';
import { ImportOptions, ImportReceipt, type Reading, ReceiptWithOutcomes } from '../../messages/imports.ts';
import { IncomingReview } from '../../messages/incoming.ts';
import type { Runtime } from '../../pipeline/ports.ts';
import { type Api, ERRORS } from '../api.ts';
import { apiError, HttpError } from '../errors.ts';
import { importPosted } from '../posted-file.ts';
import { readBody } from '../posted-reviews.ts';

const RETRY_AFTER_SECONDS = 1;

const Flag = z.stringbool().default(false);
const Preview = Flag.describe('Say what would happen, and store nothing');

const ImportQuery = ImportOptions.extend({
  name: z.string().min(1).max(255).describe("The file's name"),
  map: z.preprocess((map) => (typeof map === 'string' ? [map] : map), ImportOptions.shape.map),
  preview: Preview,
});

const bodyOf = ({ body }: FastifyRequest) => (Buffer.isBuffer(body) ? body : Buffer.alloc(0));

function acknowledge<Body extends Receipt>(
  reply: FastifyReply,
  receipt: Body,
  isPreview = false,
): FastifyReply {
  if (receipt.accepted > 0 || receipt.rejected.length === 0)
    return reply.code(isPreview ? 200 : 202).send(receipt);
  return reply
    .code(400)
    .send({ ...apiError(400, `Nothing was accepted: ${receipt.rejected[0].cause}`), ...receipt });
}

export function writeRoutes(api: Api, runtime: Runtime, imports: Imports, maxBacklog: number): void {
  async function refuseWhenBehind({ query }: FastifyRequest, reply: FastifyReply): Promise<void> {
    if ((query as { preview?: boolean }).preview) return;
    const backlog = await runtime.backlog();
    if (backlog <= maxBacklog) return;
    reply.header('retry-after', RETRY_AFTER_SECONDS);
    throw new HttpError(
      429,
      `The pipeline is ${backlog} reviews behind. Nothing was accepted; send it again shortly.`,
    );
  }

  api.post(
    '/v1/reviews',
    {
      preHandler: refuseWhenBehind,
      // The schema describes the body; its entries are checked one by one, so that the good ones go on.
      validatorCompiler: (route) =>
        route.httpPart === 'body' ? () => true : validatorCompiler(route as never),
      schema: {
        summary: 'Add, edit or delete reviews: one, a JSON array, or JSON Lines',
        body: z.union([IncomingReview, z.array(IncomingReview)]),
        querystring: z.object({ preview: Preview, outcomes: Flag.describe('Also say what each entry does') }),
        response: { 200: ReceiptWithOutcomes, 202: ReceiptWithOutcomes, ...ERRORS },
      },
    },
    async (request, reply) => {
      const body = bodyOf(request);
      if (body.length === 0)
        throw new HttpError(400, 'The body is empty. Send a review, a JSON array or JSON Lines.');
      const { submissions, receipt } = await readBody(body);
      const { preview, outcomes } = request.query;
      if (preview)
        return acknowledge(reply, { ...receipt, outcomes: await imports.preview(submissions) }, preview);
      if (outcomes) return acknowledge(reply, { ...receipt, outcomes: await imports.send(submissions) });
      if (submissions.length > 0) await imports.submit(submissions);
      return acknowledge(reply, receipt);
    },
  );

  api.post(
    '/v1/imports',
    {
      preHandler: refuseWhenBehind,
      schema: {
        summary: "Import a review file in any format that the commands read; the body is the file's bytes",
        querystring: ImportQuery,
        response: { 200: ImportReceipt, 202: ImportReceipt, ...ERRORS },
      },
    },
    async (request, reply) => {
      const { query } = request;
      const reading: Reading = {};
      try {
        return acknowledge(
          reply,
          await importPosted(imports, bodyOf(request), { ...query, reading }),
          query.preview,
        );
      } catch (error) {
        // How far the file was understood helps to choose the option that it needs.
        if (!(error instanceof InputError) || error instanceof UnavailableError) throw error;
        return reply.code(422).send({ ...apiError(422, error.message), reading } as ApiError);
      }
    },
  );
}
