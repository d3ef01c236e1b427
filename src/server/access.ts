import { hash, timingSafeEqual } from 'node:crypto';
import { isIPv4 } from 'node:net';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { UsageError } from '../messages/errors.ts';
import { HttpError } from './errors.ts';

export interface Tokens {
  readToken?: string;
  /** It also reads. */
  writeToken?: string;
}

/** Refuses a configuration that would leave the server open to the network. */
export function checkAccess({ host, readToken, writeToken }: Tokens & { host: string }): void {
  if (!readToken && !writeToken && !isLoopback(host)) {
    throw new UsageError(
      `Listening on ${host} needs a token. Set ASPECTRANK_READ_TOKEN and ASPECTRANK_WRITE_TOKEN, or keep to loopback.`,
    );
  }
  if (readToken && readToken === writeToken) {
    throw new UsageError(
      'The read token and the write token are the same, so every reader could write. Make them differ.',
    );
  }
}

/** The hook that stands before all data: by token where there is one, else by where the request comes from. */
export function guard({ readToken, writeToken }: Tokens) {
  return async (request: FastifyRequest, reply: FastifyReply): Promise<void> => {
    if (!readToken && !writeToken) return requireLocalOrigin(request);
    const given = /^Bearer (.+)$/i.exec(request.headers.authorization ?? '')?.[1];
    if (matches(given, writeToken)) return;
    if (!matches(given, readToken)) {
      reply.header('www-authenticate', 'Bearer');
      throw new HttpError(401, 'This server needs a token. Send it as "Authorization: Bearer TOKEN".');
    }
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      throw new HttpError(403, 'This token may only read. Use the write token.');
    }
  };
}

/** Host stops a site whose name was pointed at loopback; Origin and Sec-Fetch-Site stop any other site. */
function requireLocalOrigin({ hostname, host, headers }: FastifyRequest): void {
  if (!isLoopback(hostname)) {
    throw new HttpError(
      403,
      'Without a token, this server answers only to localhost and loopback addresses.',
    );
  }
  const foreignOrigin = headers.origin !== undefined && headers.origin !== `http://${host}`;
  const foreignSite = headers['sec-fetch-site'] === 'cross-site' || headers['sec-fetch-site'] === 'same-site';
  if (foreignOrigin || foreignSite)
    throw new HttpError(403, 'A page from another origin may not use this server.');
}

function isLoopback(host: string): boolean {
  return (
    ['localhost', '::1', '[::1]'].includes(host.toLowerCase()) || (isIPv4(host) && host.startsWith('127.'))
  );
}

function matches(given: string | undefined, token: string | undefined): boolean {
  const digest = (text: string) => hash('sha256', text, 'buffer');
  return !!given && !!token && timingSafeEqual(digest(given), digest(token));
}
