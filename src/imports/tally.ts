import type { RowBatch } from '../intake/file-row.ts';
import { Rejections } from '../intake/rejections.ts';
import type { ImportCounts, ImportReceipt, Outcome } from '../messages/imports.ts';
import { isReview, type Review } from '../messages/review.ts';

const SAMPLE_REVIEWS = 8;
const CAUSES_LISTED = 100;
const LINES_LISTED = 10;

/** What has become of each row of a file. */
export class Tally {
  accepted = 0;
  readonly #counts = { added: 0, changed: 0, unchanged: 0, skipped: 0 };
  readonly #rejections = new Rejections();
  readonly #skips = new Map<string, ImportReceipt['skips'][number]>();
  readonly #sample: Review[] = [];
  #rows = 0;
  #isCounted = true;

  get counts(): ImportCounts {
    return this.#isCounted ? this.#counts : {};
  }

  read({ rows, rejected, passedOver }: RowBatch): void {
    const others = [...rows, ...passedOver].map(({ line }) => line).sort((a, b) => a - b);
    let before = 0;
    for (const [place, { line, cause }] of rejected.entries()) {
      while (others[before] < line) before++;
      this.#rejections.add({ index: this.#rows + before + place, line, cause });
    }
    this.#rows += others.length + rejected.length;
    for (const { line, cause } of [...rejected, ...passedOver]) this.#skip(line, cause);
    for (const { submission } of rows.slice(0, SAMPLE_REVIEWS - this.#sample.length))
      if (isReview(submission)) this.#sample.push(submission);
  }

  sent(lines: number[], outcomes: Outcome[] | undefined): void {
    this.#isCounted &&= outcomes !== undefined;
    this.accepted += lines.length;
    for (const [index, { effect, cause = '' }] of outcomes?.entries() ?? []) {
      if (effect === 'skipped') this.#skip(lines[index], cause);
      else this.#counts[effect]++;
    }
  }

  summary() {
    const skips = [...this.#skips.values()].sort((a, b) => b.count - a.count || a.lines[0] - b.lines[0]);
    return {
      accepted: this.accepted,
      ...this.counts,
      skips,
      ...this.#rejections.listed(),
      sample: this.#sample,
    };
  }

  #skip(line: number, why: string): void {
    this.#counts.skipped++;
    const cause = this.#skips.has(why) || this.#skips.size < CAUSES_LISTED ? why : 'other causes';
    const skip = this.#skips.get(cause) ?? { cause, count: 0, lines: [] };
    this.#skips.set(cause, skip);
    if (skip.count++ < LINES_LISTED) skip.lines.push(line);
  }
}
