import { request } from './server.ts';

const send = (method: string, path: string[], body: object) =>
  request(path, {}, { method, body: JSON.stringify(body) });

export const renameProduct = (productId: string, productName: string) =>
  send('PATCH', ['products', productId], { productName });

export const mergeProduct = (productId: string, into: string) =>
  send('POST', ['products', productId, 'merge'], { into });

export const deleteProduct = (productId: string) =>
  request(['products', productId], {}, { method: 'DELETE' });

/** A browser takes the ids `.` and `..` for steps in a path, so those go as messages. */
export function deleteReview(productId: string, id: string, source?: string): Promise<Response> {
  if (/^\.\.?$/.test(id)) return send('POST', ['reviews'], { productId, id, source, deleted: true });
  return request(['products', productId, 'reviews', id], { source }, { method: 'DELETE' });
}
