import { MAX_MESSAGE_BYTES } from '../messages/limits.ts';

const MIB = 1024 * 1024;

/** Characters of one line, one row or one element of an array. A longer one is a bad row. */
export const MAX_ROW_LENGTH = MAX_MESSAGE_BYTES;
/** Characters of one line or element past which the file is given up, since it may never end. */
export const MAX_SKIPPED_LENGTH = 32 * MIB;
export const MAX_COLUMNS = 2000;
/** Compressed input may always expand to this many bytes, and beyond it by `MAX_EXPANSION` at most. */
const FREE_EXPANDED_BYTES = 32 * MIB;
const MAX_EXPANSION = 200;
/** A workbook's directory is at its end, so the file is held in memory, and so are its cells. */
export const MAX_WORKBOOK_BYTES = 64 * MIB;
export const MAX_WORKBOOK_XML_BYTES = 256 * MIB;

export function inMib(bytes: number): string {
  return `${bytes / MIB} MiB`;
}

export function expandsTooFar(compressed: number, expanded: number): boolean {
  return expanded > FREE_EXPANDED_BYTES && expanded > compressed * MAX_EXPANSION;
}

export const EXPANSION_CAUSE = `it expands to over ${MAX_EXPANSION} times its size, which is the limit`;
export const LONG_ROW_CAUSE = `the row is over the limit of ${inMib(MAX_ROW_LENGTH)}`;
