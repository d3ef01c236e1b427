import { useMutation } from '@tanstack/react-query';
import { MAX_REQUEST_BYTES } from '../../messages/limits.ts';
import { isRefusal, Refusal } from './backend.ts';
import { type ImportOptions, importFile } from './server.ts';

export const IMPORT_LIMIT = `${MAX_REQUEST_BYTES / 2 ** 20} MiB`;
const ATTEMPTS = 20;

export function useImport() {
  return useMutation({
    mutationFn: async ({ file, options }: { file: File; options: ImportOptions }) => {
      if (file.size <= MAX_REQUEST_BYTES) return importFile(file, options);
      throw new Refusal(
        413,
        `It is over ${IMPORT_LIMIT}. Compress it with gzip, or send it with "aspectrank feed".`,
      );
    },
    retry: (failures, error) => isRefusal(error, 429) && failures < ATTEMPTS,
    retryDelay: (_failures, error) => (isRefusal(error, 429) ? error.retryAfterSeconds * 1000 : 0),
  });
}

export type Importer = ReturnType<typeof useImport>;
