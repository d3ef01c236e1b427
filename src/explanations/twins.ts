import { TEXT_FIELDS, textLength } from '../messages/review.ts';
import { hashOf } from '../summaries/words.ts';
import { SHORT, type Themed } from './traits.ts';

/**
 * Finds the reviews that stand on both sides, as where slices overlap or one shop shows another's reviews. Short
 * ones recur by chance, and are left out.
 */
export class Twins {
  /** Their places. */
  readonly rows = new Set<number>();
  /** The places of side a's reviews, by a hash of their rating and words. */
  readonly #unmatched = new Map<number, number[]>();
  #reviews = 0;

  /** Side a's reviews come first. */
  add({ opinions }: Themed, row: number, isOfA: boolean): void {
    if (textLength(opinions) < SHORT) return;
    this.#reviews++;
    let key = hashOf(String(opinions.rating));
    for (const field of TEXT_FIELDS) key = (Math.imul(key, 31) + hashOf(opinions[field] ?? '')) | 0;
    const alike = this.#unmatched.get(key);
    if (isOfA) {
      alike?.push(row) ?? this.#unmatched.set(key, [row]);
      return;
    }
    const twin = alike?.pop();
    if (twin !== undefined) this.rows.add(twin).add(row);
  }

  /** Of two more reviews than there are, so that a few alike do not make every difference certain. */
  get share(): number {
    return this.rows.size / (this.#reviews + 2);
  }
}
