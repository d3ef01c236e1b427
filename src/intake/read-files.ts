import { contentId } from '../messages/content-id.ts';
import { isReview } from '../messages/review.ts';
import type { FileRow } from './file-row.ts';
import { EarlierFiles } from './identity/earlier-files.ts';
import { ReviewIds } from './ids.ts';
import type { ProductFilter } from './product-filter.ts';
import { type IntakeBatch, type IntakeOptions, type IntakeSource, readReviews } from './read-reviews.ts';

/** Reads a job's files one after another. Each is matched with those before it, as if they had been imported. */
export function fileReader(files: number, filter?: ProductFilter) {
  const earlier = new EarlierFiles();
  let read = 0;
  return async function* (source: IntakeSource, options: IntakeOptions): AsyncIterable<IntakeBatch> {
    const holdings = read++ > 0 ? earlier : undefined;
    for await (const batch of readReviews(source, options, { holdings, filter })) {
      if (read < files) for (const row of batch.rows) earlier.add(row);
      yield batch;
    }
  };
}

/** For output in aspectrank's own shape, whose ids are taken as true: it gives derived ids for row numbers. */
export function withoutRowNumbers(): (row: FileRow) => FileRow['submission'] {
  const ids = new ReviewIds();
  const derived = new Map<string, string>();
  return ({ submission, id: kind }) => {
    if (submission.type !== 'review') return submission;
    const key = `${submission.productId}\0${submission.id}`;
    if (kind === 'row-number' && isReview(submission) && /^\d+$/.test(submission.id) && !derived.has(key))
      derived.set(key, ids.twinId(submission, contentId(submission)));
    return derived.has(key) ? { ...submission, id: derived.get(key) ?? submission.id } : submission;
  };
}
