import { VECTOR_BYTES, type Vector } from './vector.ts';

export const CLAUSE_KINDS = ['problem', 'request', 'praise'] as const;
export type ClauseKind = (typeof CLAUSE_KINDS)[number];

/** A part of a sentence that says something specific, or names a rival. Offsets are into its sentence. */
export interface Clause {
  sentence: number;
  from: number;
  to: number;
  /** Both are 0 where it names no rival. */
  rivalFrom: number;
  rivalTo: number;
  kind: ClauseKind;
  /** The chance that it says something specific of that kind. */
  confidence: number;
  /** The log-odds that it reads like a theme's name. */
  naming: number;
  vector: Vector;
}

/** Four 16-bit places, then a byte each for the rival's length, kind, confidence and naming, then the vector. */
const HEAD_BYTES = 12;
const CLAUSE_BYTES = HEAD_BYTES + VECTOR_BYTES;
const NAMING_STEPS = 16;

/** A review keeps its clauses as one base64 string, which takes a quarter of the memory that objects would. */
export function packClauses(clauses: readonly Clause[], firstSentence: number): string {
  const bytes = Buffer.allocUnsafe(clauses.length * CLAUSE_BYTES);
  for (const [index, clause] of clauses.entries()) {
    const at = index * CLAUSE_BYTES;
    bytes.writeUInt16LE(clause.sentence - firstSentence, at);
    bytes.writeUInt16LE(clause.from, at + 2);
    bytes.writeUInt16LE(clause.to, at + 4);
    bytes.writeUInt16LE(clause.rivalFrom, at + 6);
    bytes[at + 8] = Math.min(clause.rivalTo - clause.rivalFrom, 255);
    bytes[at + 9] = CLAUSE_KINDS.indexOf(clause.kind);
    bytes[at + 10] = Math.round(clause.confidence * 255);
    bytes.writeInt8(Math.max(-127, Math.min(127, Math.round(clause.naming * NAMING_STEPS))), at + 11);
    bytes.set(clause.vector, at + HEAD_BYTES);
  }
  return bytes.toString('base64');
}

export function clauseCount({ clauses = '' }: { clauses?: string }): number {
  return Math.floor((clauses.length * 3) / 4 / CLAUSE_BYTES);
}

/** Anyone may write to the opinions topic, so a clause that cannot be the review's is passed over. */
export function clausesOf(review: { clauses?: string; sentences: readonly unknown[] }): Clause[] {
  if (!review.clauses) return [];
  const bytes = Buffer.from(review.clauses, 'base64');
  const clauses: Clause[] = [];
  for (let at = 0; at + CLAUSE_BYTES <= bytes.length; at += CLAUSE_BYTES) {
    const sentence = bytes.readUInt16LE(at);
    const rivalFrom = bytes.readUInt16LE(at + 6);
    const kind = CLAUSE_KINDS[bytes[at + 9]];
    if (!kind || sentence >= review.sentences.length) continue;
    clauses.push({
      sentence,
      from: bytes.readUInt16LE(at + 2),
      to: bytes.readUInt16LE(at + 4),
      rivalFrom,
      rivalTo: rivalFrom + bytes[at + 8],
      kind,
      confidence: bytes[at + 10] / 255,
      naming: bytes.readInt8(at + 11) / NAMING_STEPS,
      vector: new Uint8Array(bytes.buffer, bytes.byteOffset + at + HEAD_BYTES, VECTOR_BYTES),
    });
  }
  return clauses;
}
