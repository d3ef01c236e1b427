import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { InputError } from '../messages/errors.ts';

/** Where an entry's secret is. A secret that was pasted in place of a name is refused without being repeated. */
export const SECRET_FIELDS = {
  keyEnv: z
    .string()
    .regex(/^[A-Z_][A-Z\d_]*$/, 'expected the name of an environment variable, in capitals')
    .optional(),
  keyFile: z
    .string()
    .regex(/^[^\n{]*$/, "expected a file's path")
    .optional(),
};

/** Read at each poll, so that a replaced file takes effect. */
export async function readSecret(
  { keyEnv, keyFile }: { keyEnv?: string; keyFile?: string },
  usualVariable: string,
): Promise<string> {
  const variable = keyEnv ?? usualVariable;
  const secret = keyFile
    ? await readFile(keyFile, 'utf8').catch(({ code }) => {
        throw new InputError(`its keyFile cannot be read (${code}). Check the path and its permissions.`);
      })
    : process.env[variable];
  if (!secret?.trim())
    throw new InputError(`it has no key. Set ${variable}, or name a keyFile that holds it.`);
  return secret.trim();
}
