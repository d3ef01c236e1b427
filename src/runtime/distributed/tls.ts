import { readFileSync } from 'node:fs';
import type { ConnectionOptions } from 'node:tls';
import { causeOf, InputError, UsageError } from '../../messages/errors.ts';

type PemPaths = Partial<Record<'ca' | 'cert' | 'key', string>>;

/** Reads the files of the options `--kafka-ca`, `--redis-cert` and their like. */
export function tlsOptions(server: 'kafka' | 'redis', paths: PemPaths): ConnectionOptions {
  if (!paths.cert !== !paths.key) throw new UsageError(`Give --${server}-cert and --${server}-key together.`);
  const read = (name: keyof PemPaths) => {
    const path = paths[name];
    try {
      return path ? readFileSync(path) : undefined;
    } catch (error) {
      throw new InputError(`Cannot read --${server}-${name}: ${causeOf(error)}. Give a PEM file's path.`);
    }
  };
  return { ca: read('ca'), cert: read('cert'), key: read('key') };
}
