import { z } from 'zod';
import { resolve } from '../interpret/resolved.ts';
import { Forecast } from '../ledger/forecast.ts';
import { describeIssues } from '../messages/errors.ts';
import { accept, isCommand } from '../messages/incoming.ts';
import { Mention } from '../messages/opinions.ts';
import { Id, isReview, type Review } from '../messages/review.ts';
import type { RatedOpinions } from '../ranking/opinion-table.ts';
import { readJsonLines } from './input.ts';
import { warn } from './terminal.ts';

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

/** An opinions line from any tagger, a deletion or a change to a product. Its other fields pass the same gate as a review's. */
const Line = z.record(z.string(), z.unknown(), 'expected a JSON object').transform((line, context) => {
  const refuse = (message: string) => {
    context.addIssue(message);
    return z.NEVER;
  };
  if (!isCommand(line) && (line.id ?? '') === '') return refuse('id: every line needs one');
  // The words play no part in a ranking, so a stand-in takes their place and they are not kept.
  const { submission, cause } = accept(
    isCommand(line) ? line : { ...line, type: 'review', title: '-', text: '', pros: '', cons: '' },
  );
  if (!submission) return refuse(cause);
  if (!isReview(submission)) return submission;
  const { data, error } = Found.safeParse(line);
  return data ? Object.assign(submission, data) : refuse(describeIssues(error));
});

export interface TaggedProduct {
  productId: string;
  /** Given by a renaming. */
  name?: string;
  reviews: Tagged[];
}

/** Each product's current reviews, by the rules that a server follows. */
export async function readTagged(files: string[]): Promise<TaggedProduct[]> {
  const forecast = new Forecast();
  const productIds = new Set<string>();
  for await (const lines of readJsonLines(files, Line)) {
    for (const [index, { cause, isAmbiguous }] of (await forecast.add(lines)).entries()) {
      const line = lines[index];
      productIds.add(line.type === 'product-merge' ? line.into : line.productId);
      if (isAmbiguous && 'id' in line) warn(`${line.productId} ${line.id}: ${cause}`);
    }
  }
  const products: TaggedProduct[] = [];
  for (const productId of productIds) {
    const reviews: Tagged[] = [];
    for await (const page of forecast.held(productId)) {
      for (const { review } of page) if (review) reviews.push(resolve({ ...review, type: 'review' }));
    }
    products.push({ productId, name: await forecast.name(productId), reviews });
  }
  return products;
}
