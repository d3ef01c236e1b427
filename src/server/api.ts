import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { ApiError, Receipt } from '../messages/api.ts';
import { Id } from '../messages/review.ts';

/** A server whose routes take their types from zod schemas. */
export type Api = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

export const ProductParams = z.object({ id: Id });

export const Paging = z.object({
  offset: z.coerce.number().int().min(0).default(0),
  limit: z.coerce.number().int().min(1).max(1000).default(100),
});

export const ERRORS = { '4xx': ApiError, '5xx': ApiError };

/** The options of a route that reads. */
export function reading<Query extends z.ZodObject, Reply extends z.ZodType>(
  summary: string,
  querystring: Query,
  reply: Reply,
) {
  return { schema: { summary, querystring, response: { 200: reply, ...ERRORS } } };
}

/** The same for one product. `params` are those of its path beside the product's id. */
export function ofProduct<
  Query extends z.ZodObject,
  Reply extends z.ZodType,
  Params extends z.ZodRawShape = Record<never, never>,
>(summary: string, querystring: Query, reply: Reply, params = {} as Params) {
  return {
    schema: {
      ...reading(summary, querystring, reply).schema,
      params: z.object({ ...ProductParams.shape, ...params }),
    },
  };
}

/** Of a route that sends one message. */
export const SENT = { 202: Receipt, ...ERRORS };
export const ONE_ACCEPTED: Receipt = { accepted: 1, rejected: [] };

/** For a group of routes. Clients label their bodies in many ways, or not at all, so the label is ignored. */
export function takeBodiesAsBytes(api: Api): void {
  api.removeAllContentTypeParsers();
  api.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
}

export function takeBodiesAsJson(api: Api): void {
  api.removeAllContentTypeParsers();
  api.addContentTypeParser('*', { parseAs: 'string' }, api.getDefaultJsonParser('error', 'error'));
}
