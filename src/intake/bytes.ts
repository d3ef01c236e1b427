import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { causeOf, InputError } from '../messages/errors.ts';
import { EXPANSION_CAUSE, expandsTooFar } from './limits.ts';
import { lengthReaches, peek } from './peek.ts';

export const CHUNK_BYTES = 64 * 1024;

export interface Content {
  /** The first four bytes in hexadecimal, which tell the kinds of file apart. */
  signature: string;
  chunks: AsyncIterable<Buffer>;
}

/** The bytes of a file, gunzipped if need be. */
export async function openContent(bytes: AsyncIterable<Buffer>): Promise<Content> {
  const content = await withSignature(bytes);
  return content.signature.startsWith('1f8b') ? withSignature(gunzip(content.chunks)) : content;
}

export async function* decode({ signature, chunks }: Content, encoding = 'utf-8'): AsyncIterable<string> {
  const marked = { fffe: 'utf-16le', feff: 'utf-16be' }[signature.slice(0, 4)];
  const decoder = new TextDecoder(marked ?? encoding);
  for await (const chunk of chunks) yield decoder.decode(chunk, { stream: true });
  yield decoder.decode();
}

async function withSignature(bytes: AsyncIterable<Buffer>): Promise<Content> {
  const { head, all } = await peek(bytes, lengthReaches(4));
  return { signature: Buffer.concat(head, 4).toString('hex'), chunks: all };
}

async function* gunzip(compressed: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  const inflater = createGunzip({ chunkSize: CHUNK_BYTES });
  // A failure on either side surfaces in the loop below.
  pipeline(Readable.from(compressed, { objectMode: false }), inflater, () => {});
  let expanded = 0;
  try {
    for await (const chunk of inflater) {
      expanded += chunk.length;
      if (expandsTooFar(inflater.bytesWritten, expanded)) throw new Error(EXPANSION_CAUSE);
      yield chunk;
    }
  } catch (error) {
    throw new InputError(`cannot unpack the gzip file: ${causeOf(error)}`);
  }
}
