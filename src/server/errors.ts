import { STATUS_CODES } from 'node:http';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import type { ApiError } from '../messages/api.ts';
import {
  ConflictError,
  InputError,
  MergedError,
  NotFoundError,
  UnavailableError,
  UsageError,
} from '../messages/errors.ts';
import { MAX_REQUEST_BYTES } from '../messages/limits.ts';

export class HttpError extends Error {
  readonly statusCode: number;

  constructor(statusCode: number, message: string) {
    super(message);
    this.statusCode = statusCode;
  }
}

/** The code is the status's name: `not-found`, `too-many-requests`. */
export function apiError(status: number, message: string): ApiError {
  return { error: { code: (STATUS_CODES[status] ?? 'error').toLowerCase().replaceAll(' ', '-'), message } };
}

/** Gives every failure the same shape, and keeps the causes of the server's own faults in its log. */
export function sendError(
  error: FastifyError | HttpError,
  request: FastifyRequest,
  reply: FastifyReply,
): void {
  const status = statusOf(error);
  let { message } = error;
  if (status === 500) {
    request.log.error({ err: error }, 'A request failed');
    message = 'The server could not answer. Its log has the cause.';
  } else if ('code' in error && error.code === 'FST_ERR_CTP_BODY_TOO_LARGE') {
    const limit = request.routeOptions.bodyLimit;
    message = `The request is over the limit of ${limit / 2 ** 20} MiB.${limit === MAX_REQUEST_BYTES ? ' Send it in parts.' : ''}`;
  }
  const body = apiError(status, message);
  if (error instanceof MergedError) body.error.mergedInto = error.into;
  reply.code(status).send(body);
}

function statusOf(error: Error & { statusCode?: number }): number {
  if (error instanceof NotFoundError) return 404;
  if (error instanceof ConflictError) return 409;
  if (error instanceof UnavailableError) return 503;
  if (error instanceof UsageError) return 400;
  if (error instanceof InputError) return 422;
  return error.statusCode ?? 500;
}
