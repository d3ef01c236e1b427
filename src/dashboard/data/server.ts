import type { ApiError } from '../../messages/api.ts';
import type { ReviewFilter } from '../../messages/found-review.ts';
import type { Taxonomy } from '../../messages/taxonomy.ts';
import { sectionsOf } from '../../messages/taxonomy-sections.ts';
import { type Changes, queryString } from '../address.ts';
import { type Backend, Refusal } from './backend.ts';
import { savedToken } from './token.ts';

/** Each part of the path is escaped. It is relative, so that the dashboard also works behind a proxy's prefix. */
export async function request(
  path: string[],
  params: Changes,
  init: RequestInit = {},
  token = savedToken(),
): Promise<Response> {
  const response = await fetch(`v1/${path.map(encodeURIComponent).join('/')}${queryString(params)}`, {
    ...init,
    headers: { ...init.headers, ...(token && { authorization: `Bearer ${token}` }) },
  });
  if (response.ok) return response;
  const body: Partial<ApiError> = await response.json().catch(() => ({}));
  const message = body.error?.message ?? `The server answered ${response.status}.`;
  throw new Refusal(response.status, message, Number(response.headers.get('retry-after')) || undefined, body);
}

/** Rejects unless the server lets this token do that. It changes nothing. */
export async function checkToken(token: string, needs: 'read' | 'write'): Promise<void> {
  if (needs === 'read') await request(['products'], { limit: 1 }, {}, token);
  else await request(['reviews'], { preview: 'true' }, { method: 'POST', body: '[]' }, token);
}

async function get<Body>(path: string[], params: Changes): Promise<Body> {
  return (await request(path, params)).json();
}

function ofProduct<Body>(route: string) {
  return ({ productId, ...params }: Changes & { productId: string }) =>
    get<Body>(['products', productId, route], params);
}

export const server: Backend = {
  products: (params) => get(['products'], params),
  sources: (params) => get(['sources'], params),
  ranking: ofProduct('ranking'),
  themes: ofProduct('themes'),
  themeMentions: ({ productId, theme, ...params }) =>
    get(['products', productId, 'themes', theme, 'mentions'], params),
  definitions: async ({ productId }) => sectionsOf((await readTaxonomy(productId)).taxonomy),
  merges: ofProduct('merges'),
  summary: ofProduct('summary'),
  facets: ofProduct('facets'),
  alerts: ofProduct('alerts'),
  trends: ofProduct('trends'),
  reviews: ofProduct('reviews'),
  review: ({ productId, id, ...params }) => get(['products', productId, 'reviews', id], params),
  answer: ofProduct('answer'),
  mentions: ({ productId, aspect, ...params }) =>
    get(['products', productId, 'aspects', aspect, 'mentions'], params),
  comparison: (params) => get(['compare'], params),
};

export async function reviewsAsCsv(productId: string, filter: ReviewFilter): Promise<Blob> {
  return (await request(['products', productId, 'reviews.csv'], filter)).blob();
}

export async function readTaxonomy(product?: string): Promise<{ taxonomy: Taxonomy; etag: string }> {
  const response = await request(['taxonomy'], { product });
  return { taxonomy: await response.json(), etag: response.headers.get('etag') ?? '' };
}

export async function writeTaxonomy(product: string, taxonomy: Taxonomy, etag: string): Promise<void> {
  const body = JSON.stringify(taxonomy);
  const headers = { 'content-type': 'application/json', 'if-match': etag };
  await request(['taxonomy'], { product }, { method: 'PUT', body, headers });
}
