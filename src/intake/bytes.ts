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
  /** Of the file as it came, compressed or not. */
  bytesRead(): number;
}

/** The bytes of a file, gunzipped if need be. */
export async function openContent(bytes: AsyncIterable<Buffer | string>): Promise<Content> {
  let bytesRead = 0;
  async function* evenChunks() {
    for await (const piece of bytes) {
      const buffer = typeof piece === 'string' ? Buffer.from(piece) : piece;
      for (let start = 0; start < buffer.length; start += CHUNK_BYTES) {
        const chunk = buffer.subarray(start, start + CHUNK_BYTES);
        bytesRead += chunk.length;
        yield chunk;
      }
    }
  }
  const file = await withSignature(evenChunks());
  const content = file.signature.startsWith('1f8b') ? await withSignature(gunzip(file.chunks)) : file;
  return { ...content, bytesRead: () => bytesRead };
}

export async function* decode({ signature, chunks }: Content, encoding = 'utf-8'): AsyncIterable<string> {
  const marked = { fffe: 'utf-16le', feff: 'utf-16be' }[signature.slice(0, 4)];
  const decoder = new TextDecoder(marked ?? encoding);
  for await (const chunk of chunks) yield decoder.decode(chunk, { stream: true });
  yield decoder.decode();
}

async function withSignature(bytes: AsyncIterable<Buffer>): Promise<Omit<Content, 'bytesRead'>> {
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
