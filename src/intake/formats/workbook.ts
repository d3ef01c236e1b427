/**
 * read-excel-file reads the cells. It has no limits, does not report hidden sheets or merged cells, and needs each
 * cell's address, which the format leaves optional. So the archive is unpacked and looked over here first.
 */
import { posix } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { zipSync } from 'fflate';
import { DomUtils, parseDocument } from 'htmlparser2';
import readXlsx from 'read-excel-file/node';
import { fromBufferPromise } from 'yauzl';
import { causeOf, InputError } from '../../messages/errors.ts';
import {
  EXPANSION_CAUSE,
  expandsTooFar,
  inMib,
  MAX_WORKBOOK_BYTES,
  MAX_WORKBOOK_XML_BYTES,
} from '../limits.ts';
import { type Merge, surveySheet } from './sheet-survey.ts';

export interface Sheet {
  name: string;
  hidden: boolean;
  /** From the first row and column. Numbers are as they are written. */
  rows: unknown[][];
  merges: Merge[];
}

const MAX_PARTS = 10_000;
const MAX_SHEETS = 50;
const MAX_CONTENTS_BYTES = 4 * 1024 * 1024;

export async function readWorkbook(chunks: AsyncIterable<Buffer>): Promise<Sheet[]> {
  const held: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > MAX_WORKBOOK_BYTES)
      throw new InputError(`a workbook may have ${inMib(MAX_WORKBOOK_BYTES)} at most; save it as CSV`);
    held.push(chunk);
  }
  try {
    const { archive, sheets } = prepare(await xmlPartsOf(Buffer.concat(held.splice(0))));
    const read = await readXlsx(archive, { trim: false, parseNumber: String });
    // A sheet that holds only a chart has no data.
    return read.map(({ sheet: name, data = [] }, index) => ({ name, rows: data, ...sheets[index] }));
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`cannot read the workbook: ${causeOf(error)}`);
  }
}

async function xmlPartsOf(archive: Buffer): Promise<Map<string, Buffer>> {
  const zip = await fromBufferPromise(archive);
  if (zip.entryCount > MAX_PARTS) throw new Error(`it has over ${MAX_PARTS} parts, which is the limit`);
  const parts = new Map<string, Buffer>();
  let expanded = 0;
  for await (const entry of zip.eachEntry()) {
    if (!/\.(xml|rels)$/.test(entry.fileName)) continue;
    // yauzl fails a part that outgrows the size that it declares.
    expanded += entry.uncompressedSize;
    if (expandsTooFar(archive.length, expanded)) throw new Error(EXPANSION_CAUSE);
    if (expanded > MAX_WORKBOOK_XML_BYTES)
      throw new Error(`it expands past the limit of ${inMib(MAX_WORKBOOK_XML_BYTES)}; save it as CSV`);
    parts.set(entry.fileName, await buffer(await zip.openReadStreamPromise(entry)));
  }
  return parts;
}

function prepare(parts: Map<string, Buffer>): { archive: Buffer; sheets: Omit<Sheet, 'name' | 'rows'>[] } {
  if (!parts.has('xl/workbook.xml'))
    throw new InputError(
      'it is a zip archive but not an XLSX workbook; unpack it, or save it as XLSX or CSV',
    );
  const elements = (part: string, tag: string) => {
    const xml = parts.get(part) ?? Buffer.alloc(0);
    if (xml.length > MAX_CONTENTS_BYTES) throw new Error(`${part} is over ${inMib(MAX_CONTENTS_BYTES)}`);
    const { children } = parseDocument(xml.toString(), { xmlMode: true });
    return DomUtils.findAll(({ name }) => name.split(':').at(-1) === tag, children).map(
      ({ attribs }) => attribs,
    );
  };
  const targets = new Map(
    elements('xl/_rels/workbook.xml.rels', 'Relationship').map(({ Id, Target = '' }) => [
      Id,
      posix.resolve('/xl', Target).slice(1),
    ]),
  );
  const listed = elements('xl/workbook.xml', 'sheet');
  if (listed.length > MAX_SHEETS) throw new Error(`it has over ${MAX_SHEETS} sheets, which is the limit`);
  const sheets = listed.map(({ state = 'visible', ...attributes }) => {
    const part =
      targets.get(Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1] ?? '') ?? '';
    // In Latin-1 each byte is a character, so the text comes back as it was.
    const { merges, addressed } = surveySheet(parts.get(part)?.toString('latin1') ?? '');
    if (addressed) parts.set(part, Buffer.from(addressed, 'latin1'));
    return { hidden: state !== 'visible', merges };
  });
  const { buffer: bytes, byteOffset, length } = zipSync(Object.fromEntries(parts), { level: 0 });
  parts.clear();
  return { archive: Buffer.from(bytes, byteOffset, length), sheets };
}
