import { createParser } from 'eventsource-parser';
import { Observable } from 'rxjs';
import { ZodError } from 'zod';
import { isPlainUrl } from '../messages/address.ts';
import { Alert, type AlertAction } from '../messages/alert.ts';
import { ApiError, Page, Receipt } from '../messages/api.ts';
import { causeOf, InputError, UsageError } from '../messages/errors.ts';
import { FoundReview, type ReviewFilter } from '../messages/found-review.ts';
import type { IncomingReview } from '../messages/incoming.ts';
import { PUBLICATION_TYPES, Publication } from '../messages/publication.ts';
import type { Submission } from '../messages/review.ts';
import { retry, retryAfterMs } from '../retry.ts';

export interface ClientOptions {
  url: string;
  token?: string;
}

export interface WatchOptions {
  product?: string;
  types?: readonly Publication['type'][];
  /** Told of each break, after which the subscription resumes by itself. */
  onBreak?: (cause: string) => void;
}

type Query = Record<string, string | string[] | number | undefined>;

const EACH_SECOND = { firstWaitMs: 1000, longestWaitMs: 1000 };

/** The server answered, and said no. */
export class Refusal extends InputError {
  readonly status: number;
  readonly retryAfterMs: number;

  constructor({ status, headers }: Response, message: string) {
    super(`The server answered ${status}: ${message}`);
    this.status = status;
    this.retryAfterMs = retryAfterMs(headers);
  }
}

/** The values of an answer in JSON Lines, a batch at a time. `node:readline` may also end a line at U+2028. */
export async function* valuesIn<Value>(
  { body }: Response,
  parse: (value: unknown) => Value,
): AsyncIterable<Value[]> {
  let rest = '';
  try {
    for await (const text of body?.pipeThrough(new TextDecoderStream()) ?? []) {
      const lines = text.split('\n');
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? '';
      yield lines.map((line) => parse(JSON.parse(line)));
    }
  } catch (error) {
    throw new InputError(`The server stopped before its last review: ${causeOf(error)}. Try again.`);
  }
}

/** Talks to a server's HTTP API. */
export class Client {
  readonly #base: URL;
  readonly #headers: Record<string, string>;

  constructor({ url, token }: ClientOptions) {
    if (!isPlainUrl(url)) {
      throw new UsageError("Give the server's address as http://HOST:PORT, and any token apart from it.");
    }
    this.#base = new URL(url.endsWith('/') ? url : `${url}/`);
    this.#headers = token ? { authorization: `Bearer ${token}` } : {};
  }

  /** `path` follows /v1/, and each of its parts is escaped: `get(['products', id, 'ranking'], Ranking)`. */
  async get<Reply>(
    path: string[],
    schema: { parse(value: unknown): Reply },
    query: Query = {},
  ): Promise<Reply> {
    return schema.parse(await (await this.#request(path, query)).json());
  }

  /** Every item of a paged route. */
  async all<Item>(
    path: string[],
    page: { parse(value: unknown): Page<Item> },
    query: Query = {},
  ): Promise<Item[]> {
    const items: Item[] = [];
    for (let offset: number | null = 0; offset !== null; ) {
      const reply: Page<Item> = await this.get(path, page, { ...query, offset, limit: 1000 });
      items.push(...reply.items);
      offset = reply.next;
    }
    return items;
  }

  /** A page of the reviews behind a count, newest first. */
  reviews(
    productId: string,
    filter: ReviewFilter & { offset?: number; limit?: number } = {},
  ): Promise<Page<FoundReview>> {
    return this.get(['products', productId, 'reviews'], Page(FoundReview), filter);
  }

  /** All of them as they stood at the call, a batch at a time. */
  async allReviews(productId: string, filter: ReviewFilter = {}): Promise<AsyncIterable<FoundReview[]>> {
    return valuesIn(await this.#request(['products', productId, 'reviews.jsonl'], filter), FoundReview.parse);
  }

  /** Resolves once the reviews are durable. */
  async post(reviews: readonly (IncomingReview | Submission)[]): Promise<Receipt> {
    return Receipt.parse(await (await this.write('POST', ['reviews'], reviews)).json());
  }

  /** It waits for as long as the server says that it is behind. */
  write(method: string, path: string[], body?: unknown, query: Query = {}, headers = {}): Promise<Response> {
    const json = { body: JSON.stringify(body), headers: { 'content-type': 'application/json', ...headers } };
    return this.#request(path, query, { method, ...(body !== undefined && json) });
  }

  /** Acknowledges or mutes an alert, or takes that back. */
  async markAlert({ productId, id }: Alert, action: AlertAction, until?: string): Promise<Alert> {
    const path = ['products', productId, 'alerts', id, action];
    return Alert.parse(await (await this.#request(path, { until }, { method: 'POST' })).json());
  }

  /** The current state, then changes. It fails if the server cannot be reached at first, or refuses. */
  watch({ product, types, onBreak }: WatchOptions = {}): Observable<Publication> {
    return new Observable((subscriber) => {
      const stopped = new AbortController();
      const { signal } = stopped;
      const headers: Record<string, string> = {};
      let reached = false;

      const follow = async () => {
        const { body } = await this.#request(
          ['events'],
          { product, types: types?.join() },
          { headers, signal },
        );
        reached = true;
        const parser = createParser({
          onEvent({ id, event, data }) {
            // A later release's server may send types that this one does not know.
            if (PUBLICATION_TYPES.some((type) => type === event))
              subscriber.next(Publication.parse(JSON.parse(data)));
            // Any id marks a return, on which the server also tells of products that have gone.
            headers['last-event-id'] = id ?? headers['last-event-id'] ?? 'none';
          },
        });
        for await (const text of body?.pipeThrough(new TextDecoderStream()) ?? []) parser.feed(text);
        throw new InputError('The server closed the connection.');
      };
      retry(follow, {
        ...EACH_SECOND,
        signal,
        curable: (error) =>
          reached && !(error instanceof ZodError || (error instanceof Refusal && error.status < 500)),
        onRetry: (error) => onBreak?.(causeOf(error)),
      }).catch((error) => subscriber.error(error));
      return () => stopped.abort();
    });
  }

  async #request(
    path: string[],
    query: Query,
    init: Omit<RequestInit, 'headers'> & { headers?: Record<string, string> } = {},
  ): Promise<Response> {
    const url = new URL(`v1/${path.map(encodeURIComponent).join('/')}`, this.#base);
    for (const [name, value] of Object.entries(query)) {
      for (const each of [value ?? []].flat()) url.searchParams.append(name, String(each));
    }
    const attempt = async () => {
      const response = await fetch(url, { ...init, headers: { ...this.#headers, ...init.headers } }).catch(
        (error) => {
          throw new InputError(
            `Cannot reach ${url.origin}: ${causeOf(error.cause ?? error)}. Is the server running?`,
          );
        },
      );
      if (response.ok) return response;
      const { data } = ApiError.safeParse(await response.json().catch(() => undefined));
      throw new Refusal(response, data?.error.message ?? response.statusText);
    };
    return retry(attempt, {
      ...EACH_SECOND,
      curable: (error) => error instanceof Refusal && error.status === 429,
    });
  }
}
