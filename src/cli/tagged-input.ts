import { z } from 'zod';
import type { Resolved } from '../interpret/resolved.ts';
import { Forecast } from '../ledger/forecast.ts';
import { describeIssues } from '../messages/errors.ts';
import { groupBy } from '../messages/group-by.ts';
import { accept, isCommand } from '../messages/incoming.ts';
import { Mention, Opinions } from '../messages/opinions.ts';
import { Id, isReview } from '../messages/review.ts';
import { ReviewSet } from '../store/review-set.ts';
import { readJsonLines } from './input.ts';
import { warn } from './terminal.ts';

/** Another tagger need give only a mention's aspect and polarity. */
const Found = z.object({
  foreign: z.boolean().optional(),
  mentions: z.array(
    Mention.pick({ polarity: true, proper: true })
      .extend({ aspect: Id, term: Mention.shape.term.nullish(), kind: Mention.shape.kind.nullish() })
      .transform(
        (given): Mention => ({
          ...NOWHERE,
          ...given,
          term: given.term || given.aspect,
          kind: given.kind ?? 'aspect',
        }),
      ),
    { error: 'expected a list; tag reviews first, with: aspectrank tag FILE --json' },
  ),
});
const NOWHERE = { field: 'text', from: 0, to: 0, sentence: 0, confidence: 1 } as const;

/** The analyzer's own line keeps its words, which tell what the product is. */
const Annotated = Opinions.pick({
  title: true,
  text: true,
  pros: true,
  cons: true,
  foreign: true,
  mentions: true,
  unnamed: true,
}).extend({
  analyzer: z.string(),
});

/** An opinions line from any tagger, a deletion or a change to a product. Its other fields pass the same gate as a review's. */
const Line = z.record(z.string(), z.unknown(), 'expected a JSON object').transform((line, context) => {
  const refuse = (message: string) => {
    context.addIssue(message);
    return z.NEVER;
  };
  if (!isCommand(line) && (line.id ?? '') === '') return refuse('id: every line needs one');
  // Another tagger's line needs no words, so a stand-in takes their place.
  const { submission, cause } = accept(
    isCommand(line) ? line : { ...line, type: 'review', title: '-', text: '', pros: '', cons: '' },
  );
  if (!submission) return refuse(cause);
  if (!isReview(submission)) return submission;
  const annotated = 'analyzer' in line ? Annotated.safeParse(line) : undefined;
  const { data, error } = annotated?.success ? annotated : Found.safeParse(line);
  return data ? Object.assign(submission, data) : refuse(describeIssues(error));
});

export interface TaggedProduct {
  productId: string;
  /** Given by a renaming. */
  name?: string;
  reviews: Resolved[];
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
    const set = new ReviewSet();
    for await (const page of forecast.held(productId)) {
      // The reviews of one id, from its several sources, come on one page.
      const reviews = page.flatMap(({ review }) => review ?? []);
      for (const [id, current] of groupBy(reviews, ({ id }) => id)) set.put({ id, current });
    }
    set.revise();
    const reviews = [...set.values()];
    products.push({ productId, name: await forecast.name(productId), reviews });
  }
  return products;
}
