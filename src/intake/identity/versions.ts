import { isReview } from '../../messages/review.ts';
import type { FileRow, RowBatch } from '../file-row.ts';

/** An export may list a review again each time that it is edited or answered. Only its latest version counts. */
export class LatestVersions {
  readonly #times = new Map<string, number>();

  observe(row: FileRow): void {
    const [key, time] = versionOf(row) ?? [];
    if (key && time) this.#times.set(key, Math.max(time, this.#times.get(key) ?? time));
  }

  /** A copy of a batch without the versions that another row replaces. */
  keep(batch: RowBatch): RowBatch {
    const kept: RowBatch = { ...batch, rows: [], passedOver: [...batch.passedOver] };
    for (const row of batch.rows) {
      const [key = '', time = 0] = versionOf(row) ?? [];
      if (time >= (this.#times.get(key) ?? time)) kept.rows.push(row);
      else kept.passedOver.push({ line: row.line, cause: 'the file has a later version of it' });
    }
    return kept;
  }
}

function versionOf({ id: kind, submission }: FileRow): [key: string, time: number] | undefined {
  if (kind !== 'claimed' || !isReview(submission) || !submission.updatedAt) return undefined;
  const { productId, source = '', id, updatedAt } = submission;
  return [`${productId}\0${source}\0${id}`, Date.parse(updatedAt)];
}
