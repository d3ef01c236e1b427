import { fileURLToPath } from 'node:url';
import serveStatic from '@fastify/static';
import swagger from '@fastify/swagger';
import fastify, { type FastifyBaseLogger } from 'fastify';
import { jsonSchemaTransform, validatorCompiler } from 'fastify-type-provider-zod';
import type { Logger } from 'pino';
import type { Registry } from 'prom-client';
import { Imports } from '../imports/imports.ts';
import { serviceOf } from '../imports/service.ts';
import { causeOf, InputError } from '../messages/errors.ts';
import { MAX_ID_LENGTH, MAX_REQUEST_BYTES } from '../messages/limits.ts';
import type { Runtime } from '../pipeline/ports.ts';
import { StoredTaxonomy } from '../pipeline/stored-taxonomy.ts';
import type { Queries } from '../queries/queries.ts';
import type { SummaryOptions } from '../summaries/summarize.ts';
import { guard, type Tokens } from './access.ts';
import { type Api, takeBodiesAsBytes, takeBodiesAsJson } from './api.ts';
import { apiError, HttpError, sendError } from './errors.ts';
import { EventHub } from './event-hub.ts';
import { alertRoutes } from './routes/alerts.ts';
import { deletionRoutes } from './routes/deletions.ts';
import { eventRoutes } from './routes/events.ts';
import { importRoutes } from './routes/imports.ts';
import { productRoutes } from './routes/products.ts';
import { readRoutes } from './routes/reads.ts';
import { reviewRoutes } from './routes/reviews.ts';
import { sourceRoutes } from './routes/sources.ts';
import { taxonomyRoutes } from './routes/taxonomy.ts';
import { writeRoutes } from './routes/writes.ts';

export interface ServerOptions extends Tokens, Partial<SummaryOptions> {
  host: string;
  port: number;
  /** Posting is refused while more messages than this wait. */
  maxBacklog: number;
}

export interface ServerParts {
  runtime: Runtime;
  registry: Registry;
  logger: Logger;
  /** Without the read side, the server has only probes and metrics. */
  queries?: Queries;
  /** Given where something else in this process imports files too, so that all take turns. */
  imports?: Imports;
}

/** How long requests under way get to finish. */
const CLOSING_MS = 2000;

const HEADERS = {
  'content-security-policy':
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'",
  'x-content-type-options': 'nosniff',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'same-origin',
};

export async function startServer(
  options: ServerOptions,
  parts: ServerParts,
): Promise<{ url: string; close(): Promise<void> }> {
  const { runtime, registry, logger, queries, imports = new Imports(serviceOf(runtime)) } = parts;
  const app: Api = fastify({
    loggerInstance: logger.child({}, { level: 'warn' }) as FastifyBaseLogger,
    bodyLimit: MAX_REQUEST_BYTES,
    requestTimeout: 120_000,
    routerOptions: { maxParamLength: MAX_ID_LENGTH * 9 },
    frameworkErrors: sendError,
  }).withTypeProvider();
  app.setValidatorCompiler(validatorCompiler);
  app.setSerializerCompiler(() => JSON.stringify);
  app.setErrorHandler(sendError);
  app.setNotFoundHandler((_request, reply) =>
    reply.code(404).send(apiError(404, 'There is no such route. /openapi.json lists them.')),
  );
  app.addHook('onRequest', async (_request, reply) => void reply.headers(HEADERS));
  if (queries) await addPublicPages(app);

  app.get('/healthz', { schema: { summary: 'The process is alive', security: [] } }, () => ({
    status: 'ok',
  }));
  app.get('/readyz', { schema: { summary: 'The process can do its work', security: [] } }, async () => {
    const faults = await runtime.faults();
    if (faults.length > 0) throw new HttpError(503, faults.join('\n'));
    return { status: 'ok' };
  });

  await app.register(async (guarded: Api) => {
    guarded.addHook('onRequest', guard(options));
    guarded.get('/metrics', { schema: { summary: 'Prometheus metrics' } }, async (_request, reply) =>
      reply.type(registry.contentType).send(await registry.metrics()),
    );
    if (!queries) return;
    const hub = new EventHub(runtime, queries, logger);
    guarded.addHook('preClose', async () => hub.close());
    takeBodiesAsBytes(guarded);
    readRoutes(guarded, queries, options);
    reviewRoutes(guarded, queries);
    alertRoutes(guarded, queries, runtime.taxonomy);
    writeRoutes(guarded, runtime, imports, options.maxBacklog);
    deletionRoutes(guarded, runtime.store, imports);
    eventRoutes(guarded, hub);
    sourceRoutes(guarded, runtime.store, registry);
    await guarded.register(async (json: Api) => {
      const taxonomies = new StoredTaxonomy(runtime.taxonomy);
      takeBodiesAsJson(json);
      importRoutes(json, imports);
      productRoutes(json, imports, taxonomies);
      taxonomyRoutes(json, taxonomies);
    });
  });

  try {
    return { url: await app.listen({ host: options.host, port: options.port }), close: () => close(app) };
  } catch (error) {
    await app.close();
    throw new InputError(`Cannot listen: ${causeOf(error)}. Choose another address with --host and --port.`);
  }
}

/** A connection that has sent no request, as browsers open, would otherwise hold the server up for good. */
async function close(app: Api): Promise<void> {
  const cutting = setTimeout(() => app.server.closeAllConnections(), CLOSING_MS);
  await app.close().finally(() => clearTimeout(cutting));
}

/** The API's description and the dashboard's files, which hold no data. */
async function addPublicPages(app: Api): Promise<void> {
  await app.register(swagger, {
    transform: jsonSchemaTransform,
    openapi: {
      openapi: '3.1.0',
      info: { title: 'aspectrank', version: '1' },
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
      security: [{ token: [] }, {}],
    },
  });
  app.get('/openapi.json', { schema: { hide: true } }, () => app.swagger());
  await app.register(serveStatic, { root: fileURLToPath(new URL('../../dist/dashboard', import.meta.url)) });
}
