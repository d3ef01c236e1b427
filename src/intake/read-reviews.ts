import type { Submission } from '../messages/review.ts';
import { wholeName } from './file-name.ts';
import type { RowBatch } from './file-row.ts';
import { identifyAsItComes, identifyWhole, type Surroundings } from './identity/identify.ts';
import { choicesOf, type IntakeOptions } from './options.ts';
import { type IntakeSource, openRows, type RowListeners } from './read-rows.ts';

export type { IntakeOptions, IntakeSource };

export interface IntakeBatch extends RowBatch {
  /** Those of its rows. */
  submissions: Submission[];
}

/** The reviews and deletions in a file of any supported format, in order, each under the identity that it has. */
export async function* readReviews(
  source: IntakeSource,
  options: IntakeOptions = {},
  context: Surroundings & RowListeners = {},
): AsyncIterable<IntakeBatch> {
  const choices = choicesOf(options);
  const { batches, flows, hasExactProducts } = await openRows(source, choices, options.product, context);
  const identified =
    flows || (hasExactProducts && !context.holdings)
      ? identifyAsItComes(batches, context)
      : identifyWhole(batches, context, wholeName(source.name), choices);
  for await (const batch of identified)
    yield { ...batch, submissions: batch.rows.map(({ submission }) => submission) };
}
