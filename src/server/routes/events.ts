import { z } from 'zod';
import { PUBLICATION_TYPES, Publication } from '../../messages/publication.ts';
import { Id } from '../../messages/review.ts';
import { type Api, ERRORS } from '../api.ts';
import { HttpError } from '../errors.ts';
import type { EventHub } from '../event-hub.ts';

const MAX_SUBSCRIBERS = 10_000;

const EventQuery = z.object({
  product: Id.optional(),
  types: z
    .string()
    .default(PUBLICATION_TYPES.join())
    .transform((list) => list.split(','))
    .pipe(z.array(z.enum(PUBLICATION_TYPES)))
    .describe('Message types, separated by commas'),
  state: z.stringbool().default(true).describe('Whether to send the current state first'),
});

export function eventRoutes(api: Api, hub: EventHub): void {
  api.get(
    '/v1/events',
    {
      exposeHeadRoute: false,
      schema: {
        summary: 'Server-sent events: the current state, then changes. Resumes from Last-Event-ID.',
        querystring: EventQuery,
        response: { 200: { content: { 'text/event-stream': { schema: Publication } } }, ...ERRORS },
      },
    },
    ({ query: { product, types, state }, headers }, reply) => {
      if (hub.size >= MAX_SUBSCRIBERS) {
        throw new HttpError(503, `This server is at its limit of ${MAX_SUBSCRIBERS} subscribers.`);
      }
      reply.hijack();
      reply.raw.writeHead(200, {
        'content-type': 'text/event-stream; charset=utf-8',
        'cache-control': 'no-store',
        'x-accel-buffering': 'no',
      });
      hub.join(reply.raw, { product, types }, { state, lastEventId: headers['last-event-id']?.toString() });
    },
  );
}
