import { type Command, Option } from 'commander';
import { describeIssues, UsageError } from '../../messages/errors.ts';
import { type FoundReview, ReviewFilter } from '../../messages/found-review.ts';
import { Polarity } from '../../messages/opinions.ts';
import { reviewsCsv } from '../../messages/reviews-csv.ts';
import {
  type LookupOptions,
  type Lookups,
  openLookups,
  productIdsOf,
  withLookupOptions,
} from '../lookups.ts';
import { type SliceOptions, sliceOf, windowOption, withExamples, withSliceOptions } from '../options.ts';
import { printJsonLines, warn, write } from '../terminal.ts';

type Options = LookupOptions & SliceOptions & ReviewFilter;

export function define(command: Command): void {
  command
    .option('--aspect <id>', 'only reviews that mention this aspect')
    .addOption(
      new Option(
        '--polarity <name>',
        'only this opinion on the aspect or, with no aspect, this verdict',
      ).choices(Polarity.options),
    )
    .option('--theme <id>', 'only reviews in this theme, given by its id or name, or `unexplained`')
    .option('--alert <id>', 'only the reviews that this alert counts')
    .option('--search <words>', 'only reviews that hold all of these words')
    .addOption(new Option('--csv', 'print CSV (the default)').conflicts('json'))
    .addOption(windowOption());
  withExamples(
    withLookupOptions(withSliceOptions(command)),
    'reviews export.csv > tagged.csv',
    'reviews export.csv --aspect lid --polarity negative --where country=DE',
    'reviews --url http://127.0.0.1:7420 --product kettle-2 --search refund --json',
  ).action(listReviews);
}

async function listReviews(files: string[], options: Options): Promise<void> {
  const { data: filter, error } = ReviewFilter.safeParse({ ...options, ...sliceOf(options) });
  if (!filter) throw new UsageError(describeIssues(error));
  const lookups = await openLookups(files, options);
  const productIds = await productIdsOf(lookups, options);
  if ((filter.theme ?? filter.alert) !== undefined && productIds.length > 1) {
    throw new UsageError('Each product has its own themes and alerts. Say whose with --product.');
  }

  const batches = reviewsOf(lookups, productIds, filter);
  if (options.json) for await (const batch of batches) await printJsonLines(batch);
  else
    for await (const rows of reviewsCsv(batches, await attributesOf(lookups, productIds))) await write(rows);
}

async function* reviewsOf(
  lookups: Lookups,
  productIds: string[],
  filter: ReviewFilter,
): AsyncIterable<FoundReview[]> {
  let found = 0;
  for (const productId of productIds) {
    for await (const batch of await lookups.reviews(productId, filter)) {
      found += batch.length;
      yield batch;
    }
  }
  if (found === 0) warn('No reviews match.');
}

async function attributesOf(lookups: Lookups, productIds: string[]): Promise<string[]> {
  const names = new Set<string>();
  for (const productId of productIds) {
    for (const { name } of (await lookups.facets(productId)).attributes) names.add(name);
  }
  return [...names];
}
