/** An analysed review as a list for MessagePack, in about a third of its JSON's bytes. */
import { Packr } from 'msgpackr';
import type { StampedOpinions } from '../messages/change.ts';
import { DEFAULT_SCALE } from '../messages/review.ts';
import { type PackedAnalysis, packAnalysis, unpackAnalysis } from './packed-analysis.ts';

export const messagePack = new Packr({ useRecords: false, variableMapSize: true });

/** These go by their place, and any other field by its name. The list is part of the data format: add to its end only. */
const FIELDS = [
  'id',
  'productName',
  'category',
  'source',
  'rating',
  'ratingScale',
  'title',
  'text',
  'pros',
  'cons',
  'version',
  'language',
  'createdAt',
  'updatedAt',
  'attributes',
  'importId',
  'clauses',
  'analyzer',
  'stamp',
] as const;
const PLACED = new Set<string>([
  ...FIELDS,
  'type',
  'productId',
  'verdict',
  'sentences',
  'mentions',
  'unnamed',
]);

/** Text that only spells bytes is stored as the bytes. */
const SPELLINGS: Record<string, BufferEncoding | undefined> = {
  id: 'hex',
  analyzer: 'hex',
  clauses: 'base64',
};

/** `present` has a bit for each of the `FIELDS` that has a value. */
export type PackedReview = [present: number, values: unknown[], analysis: PackedAnalysis, others?: object];

export function packReview(opinions: StampedOpinions): PackedReview {
  let present = 0;
  const values: unknown[] = [];
  for (const [place, field] of FIELDS.entries()) {
    if (opinions[field] === undefined) continue;
    present |= 1 << place;
    values.push(
      field === 'ratingScale' ? shortScale(opinions) : shortText(opinions[field], SPELLINGS[field]),
    );
  }
  const others = Object.entries(opinions).filter(([name, value]) => !PLACED.has(name) && value !== undefined);
  const packed: PackedReview = [present, values, packAnalysis(opinions, opinions)];
  if (others.length > 0) packed.push(Object.fromEntries(others));
  return packed;
}

/** A product's table names its product, so its reviews do not. */
export function unpackReview(
  [present, values, analysis, others]: PackedReview,
  productId: string,
): StampedOpinions {
  const review: Record<string, unknown> = { type: 'opinions', productId };
  for (let place = 0, next = 0; next < values.length; place++) {
    if (!(present & (1 << place))) continue;
    const [field, value] = [FIELDS[place], values[next++]];
    if (Buffer.isBuffer(value)) review[field] = value.toString(SPELLINGS[field]);
    else review[field] = value === null ? DEFAULT_SCALE : value;
  }
  return Object.assign({}, review, unpackAnalysis(analysis, review), others) as StampedOpinions;
}

function shortScale({ ratingScale }: StampedOpinions) {
  return ratingScale?.min === DEFAULT_SCALE.min && ratingScale.max === DEFAULT_SCALE.max ? null : ratingScale;
}

function shortText(value: unknown, spelling?: BufferEncoding): unknown {
  if (!spelling || typeof value !== 'string') return value;
  const bytes = Buffer.from(value, spelling);
  return bytes.toString(spelling) === value ? bytes : value;
}
