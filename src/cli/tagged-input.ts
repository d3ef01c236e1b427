import { z } from 'zod';
import { resolve } from '../interpret/resolved.ts';
import { compareStamps, type Stamp, stampOf } from '../messages/change.ts';
import { describeIssues } from '../messages/errors.ts';
import { accept } from '../messages/incoming.ts';
import { Mention } from '../messages/opinions.ts';
import { Id, isReview, type Review } from '../messages/review.ts';
import type { RatedOpinions } from '../ranking/opinion-table.ts';
import { readJsonLines } from './input.ts';

export type Tagged = Review & RatedOpinions;

const Found = z.object({
  foreign: z.boolean().optional(),
  mentions: z.array(
    z.object({
      aspect: Id,
      polarity: Mention.shape.polarity,
      proper: Mention.shape.proper,
      term: Mention.shape.term
        .nullable()
        .transform((term) => term || undefined)
        .optional(),
      kind: Mention.shape.kind
        .nullable()
        .transform((kind) => kind ?? undefined)
        .optional(),
    }),
    { error: 'expected a list; tag reviews first, with: aspectrank tag FILE --json' },
  ),
});

/** An opinions line from any tagger, or a deletion. Its other fields pass the same gate as a review's. */
const Line = z.record(z.string(), z.unknown(), 'expected a JSON object').transform((line, context) => {
  const refuse = (message: string) => {
    context.addIssue(message);
    return z.NEVER;
  };
  if ((line.id ?? '') === '') return refuse('id: every line needs one');
  // The words play no part in a ranking, so a stand-in takes their place and they are not kept.
  const { submission, cause } = accept({ ...line, type: 'review', title: '-', text: '', pros: '', cons: '' });
  if (submission?.type !== 'review') return refuse(`${cause}`);
  if (!isReview(submission)) return submission;
  const { data, error } = Found.safeParse(line);
  return data ? resolve({ ...submission, ...data }) : refuse(describeIssues(error));
});

/** Each product's current reviews: of the lines with one id, that with the latest stamp counts. */
export async function readTagged(files: string[]): Promise<Map<string, Tagged[]>> {
  const products = new Map<string, Map<string, { stamp: Stamp; review?: Tagged }>>();
  const now = Date.now();
  let offset = 0;
  for await (const lines of readJsonLines(files, Line)) {
    for (const line of lines) {
      const versions = products.get(line.productId) ?? new Map();
      products.set(line.productId, versions);
      const stamp = stampOf(line, now, offset++);
      const held = versions.get(line.id);
      if (held && compareStamps(stamp, held.stamp) < 0) continue;
      versions.set(line.id, { stamp, review: 'mentions' in line ? line : undefined });
    }
  }
  return new Map(
    Array.from(products, ([productId, versions]) => [
      productId,
      [...versions.values()].flatMap(({ review }) => review ?? []),
    ]),
  );
}
