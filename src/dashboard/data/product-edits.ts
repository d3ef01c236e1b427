import { request } from './server.ts';

const pathOf = (productId: string) => `products/${encodeURIComponent(productId)}`;

const send = (method: string, path: string, body: object) =>
  request(path, {}, { method, body: JSON.stringify(body) });

export const renameProduct = (productId: string, productName: string) =>
  send('PATCH', pathOf(productId), { productName });

export const mergeProduct = (productId: string, into: string) =>
  send('POST', `${pathOf(productId)}/merge`, { into });

export const deleteProduct = (productId: string) => request(pathOf(productId), {}, { method: 'DELETE' });

/** A browser takes the ids `.` and `..` for steps in a path, so those go as messages. */
export function deleteReview(productId: string, id: string, source?: string): Promise<Response> {
  if (/^\.\.?$/.test(id)) return send('POST', 'reviews', { productId, id, source, deleted: true });
  return request(`${pathOf(productId)}/reviews/${encodeURIComponent(id)}`, { source }, { method: 'DELETE' });
}
