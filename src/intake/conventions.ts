import { formatTime } from '../messages/incoming.ts';
import type { RatingScale } from '../messages/review.ts';
import type { Layout } from './columns/layout.ts';
import { DATE_FIELDS, type Draft } from './draft.ts';
import type { FileRow } from './file-row.ts';
import type { Choices } from './options.ts';
import { quoted } from './values/cell.ts';
import { type DateOrder, inOrder } from './values/date.ts';
import { addOrderEvidence, inferOrder, type OrderEvidence } from './values/date-order.ts';
import { scaleInName } from './values/rating.ts';
import { addToTally, inferScale, type Tally } from './values/scale.ts';

const ORDER_NAMES = { dmy: 'day first', mdy: 'month first', ymd: 'year first' };

/** What only a whole file can tell: the scale of its ratings and the order of its dates. */
export class Conventions {
  readonly #layout: Layout;
  readonly #choices: Choices;
  /** By the top of the scale that the cells state, if any. */
  readonly #tallies = new Map<number | undefined, Tally>();
  readonly #scales = new Map<number | undefined, RatingScale>();
  readonly #dates: OrderEvidence = {};
  #order: DateOrder | undefined;
  /** Whether the column's name states the scale. */
  #isNamed = false;

  constructor(layout: Layout, choices: Choices) {
    this.#layout = layout;
    this.#choices = choices;
    this.#order = choices.dateOrder;
  }

  /** Takes in a row's evidence, and says whether the row has to wait for `settle`. */
  observe(draft: Draft, line: number): boolean {
    let waits = false;
    const { rating, fields } = draft;
    if (rating && !fields.ratingScale && !this.#givenScale(rating.outOf)) {
      const tally = this.#tallies.get(rating.outOf) ?? new Map();
      this.#tallies.set(rating.outOf, tally);
      addToTally(tally, rating.value);
      waits = true;
    }
    for (const field of DATE_FIELDS) {
      const date = draft[field];
      if (typeof date !== 'object' || this.#choices.dateOrder) continue;
      addOrderEvidence(this.#dates, date, line);
      waits = true;
    }
    return waits;
  }

  /** Decides on the evidence so far. What was decided before stands. */
  settle(): void {
    const { columns, ownShape } = this.#layout;
    const { note, option } = this.#choices;
    const named = scaleInName(columns.rating?.name ?? '');
    this.#isNamed = named !== undefined;
    for (const [outOf, tally] of this.#tallies) {
      if (this.#scales.has(outOf)) continue;
      const inferred = inferScale(tally, { top: outOf ?? named?.max, ownShape, option });
      const scale = {
        min: (inferred.max === named?.max ? named.min : undefined) ?? inferred.min,
        max: inferred.max,
      };
      this.#scales.set(outOf, scale);
      const zeros = !ownShape && scale.min > 0 && tally.has(0) ? ', and 0 as not rated' : '';
      note(`ratings are taken as ${scale.min} to ${scale.max}${zeros} (${option('scale')} changes this)`);
    }
    const inferred = this.#order ? undefined : inferOrder(this.#dates, option);
    if (!inferred) return;
    this.#order = inferred.order;
    note(
      `dates are taken as ${ORDER_NAMES[inferred.order]}, ${inferred.reason} (${option('dateOrder')} changes this)`,
    );
  }

  /** Nothing where no date could be read in two ways. */
  get order(): DateOrder | undefined {
    return this.#order;
  }

  /** Writes a draft's rating and dates into its fields, and tells of a scale that nothing stated. */
  apply(draft: Draft): FileRow['guess'] {
    const { rating, fields } = draft;
    let guess: FileRow['guess'];
    if (rating) {
      const scale = this.#givenScale(rating.outOf) ?? this.#scales.get(rating.outOf);
      const isStated = rating.outOf ?? fields.ratingScale ?? this.#choices.scale ?? this.#isNamed;
      if (scale && !isStated) guess = { rating: rating.value, scale };
      // Exports write 0 or -1 for a review without a rating.
      const isUnrated =
        !this.#layout.ownShape &&
        !fields.ratingScale &&
        rating.value <= 0 &&
        rating.value < (scale?.min ?? 0);
      fields.rating = isUnrated ? undefined : rating.value;
      fields.ratingScale ??= scale;
    }
    for (const field of DATE_FIELDS) {
      const date = draft[field];
      const order = this.#order ?? 'dmy';
      const time = typeof date === 'object' ? inOrder(date, order) : date;
      if (time !== undefined) fields[field] = formatTime(time);
      else if (typeof date === 'object')
        draft.unread ??= `${quoted(date.written)} is not a date with the ${ORDER_NAMES[order]}`;
    }
    return guess;
  }

  #givenScale(outOf: number | undefined): RatingScale | undefined {
    const { scale } = this.#choices;
    return outOf === undefined || outOf === scale?.max ? scale : undefined;
  }
}
