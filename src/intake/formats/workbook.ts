import { Parser } from 'htmlparser2';
import { type Entry, fromBufferPromise } from 'yauzl';
import { causeOf, InputError } from '../../messages/errors.ts';
import { MAX_DEPTH } from '../../messages/limits.ts';
import { EXPANSION_CAUSE, expandsTooFar, inMib, MAX_SKIPPED_LENGTH, MAX_WORKBOOK_BYTES } from '../limits.ts';

export interface XmlHandler {
  open?(tag: string, attributes: Record<string, string | undefined>): void;
  text?(text: string): void;
  close?(tag: string): void;
}

/** The XML parts in an XLSX file's zip archive. */
export interface Workbook {
  sizeOf(part: string): number | undefined;
  /** Whether some text occurs in a part, which is far quicker to find out than parsing it. */
  holds(part: string, text: string): Promise<boolean>;
  /** Parses a part, pausing after each chunk with the share done. Tags come without their namespace. */
  stream(part: string, handler: XmlHandler): AsyncIterable<number>;
}

const MAX_PARTS = 10_000;

export async function openWorkbook(chunks: AsyncIterable<Buffer>): Promise<Workbook> {
  const held: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > MAX_WORKBOOK_BYTES) {
      throw new InputError(`a workbook may have ${inMib(MAX_WORKBOOK_BYTES)} at most; save it as CSV`);
    }
    held.push(chunk);
  }
  const parts = new Map<string, Entry>();
  const zip = await fromBufferPromise(Buffer.concat(held.splice(0))).catch(refuse);
  try {
    if (zip.entryCount > MAX_PARTS) throw new Error(`it has over ${MAX_PARTS} parts, which is the limit`);
    let expanded = 0;
    for await (const entry of zip.eachEntry()) {
      // yauzl fails a part that outgrows the size that it declares.
      expanded += entry.uncompressedSize;
      if (expandsTooFar(size, expanded)) throw new Error(EXPANSION_CAUSE);
      parts.set(entry.fileName, entry);
    }
  } catch (error) {
    refuse(error);
  }

  async function* chunksOf(part: string): AsyncIterable<Buffer> {
    const entry = parts.get(part);
    if (entry) yield* await zip.openReadStreamPromise(entry);
  }
  const sizeOf = (part: string) => parts.get(part)?.uncompressedSize;

  return {
    sizeOf,
    async holds(part, text) {
      let seen: Buffer = Buffer.alloc(0);
      try {
        for await (const chunk of chunksOf(part)) {
          seen = Buffer.concat([seen.subarray(-text.length), chunk]);
          if (seen.includes(text)) return true;
        }
      } catch (error) {
        refuse(error);
      }
      return false;
    },
    async *stream(part, handler) {
      try {
        const write = xmlWriter(handler);
        const decoder = new TextDecoder();
        let done = 0;
        for await (const chunk of chunksOf(part)) {
          write(decoder.decode(chunk, { stream: true }));
          done += chunk.length;
          yield done / (sizeOf(part) ?? done);
        }
      } catch (error) {
        refuse(error);
      }
    },
  };
}

function xmlWriter({ open, text, close }: XmlHandler): (xml: string) => void {
  const local = (tag: string) => tag.slice(tag.indexOf(':') + 1);
  let depth = 0;
  let sinceTag = 0;
  const parser = new Parser(
    {
      onopentag(tag, attributes) {
        if (++depth > MAX_DEPTH) throw new Error(`it nests deeper than the limit of ${MAX_DEPTH} levels`);
        sinceTag = 0;
        open?.(local(tag), attributes);
      },
      ontext: text,
      onclosetag(tag) {
        depth--;
        close?.(local(tag));
      },
    },
    { xmlMode: true },
  );
  return (xml) => {
    sinceTag += xml.length;
    if (sinceTag > MAX_SKIPPED_LENGTH)
      throw new Error(`one value runs on past the limit of ${inMib(MAX_SKIPPED_LENGTH)}`);
    parser.write(xml);
  };
}

function refuse(error: unknown): never {
  throw new InputError(`cannot read the workbook: ${causeOf(error)}`);
}
