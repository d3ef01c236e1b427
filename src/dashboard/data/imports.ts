import type { Page } from '../../messages/api.ts';
import type { ImportOptions, ImportReceipt, ImportRecord } from '../../messages/imports.ts';
import { MAX_REQUEST_BYTES } from '../../messages/limits.ts';
import { isRefusal, Refusal } from './backend.ts';
import { request } from './server.ts';

export const IMPORT_LIMIT = `${MAX_REQUEST_BYTES / 2 ** 20} MiB`;
const ATTEMPTS = 20;

export async function sendFile(
  file: File,
  options: ImportOptions,
  preview?: AbortSignal,
): Promise<ImportReceipt> {
  if (file.size > MAX_REQUEST_BYTES)
    throw new Refusal(
      413,
      `It is over ${IMPORT_LIMIT}. Compress it with gzip, or send it with "aspectrank feed".`,
    );
  const headers = { 'content-type': 'application/octet-stream' };
  const params = { name: file.name, ...options, preview: preview && 'true' };
  return (
    await request(['imports'], params, { method: 'POST', body: file, headers, signal: preview })
  ).json();
}

/** A mutation's options, with which it waits for a server that is behind. */
export const PATIENTLY = {
  retry: (failures: number, error: Error) => isRefusal(error, 429) && failures < ATTEMPTS,
  retryDelay: (_failures: number, error: Error) =>
    isRefusal(error, 429) ? error.retryAfterSeconds * 1000 : 0,
};

export async function readHistory(paging: { offset: number; limit: number }): Promise<Page<ImportRecord>> {
  return (await request(['imports'], paging)).json();
}

export const undoImport = (id: string) => request(['imports', id], {}, { method: 'DELETE' });
