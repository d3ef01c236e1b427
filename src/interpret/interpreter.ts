import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Mention, Opinions } from '../messages/opinions.ts';
import { Interpretation } from './interpretation.ts';
import { inOneShape } from './one-shape.ts';
import { OwnNames } from './own-names.ts';
import { ProductSubject } from './product-subject.ts';
import { regroup } from './regroup.ts';
import { type Derived, type Resolved, resolve } from './resolved.ts';
import { NO_RULES, type Rules } from './rules.ts';
import { shareParts } from './shared-parts.ts';
import { mayBeRespelled, Spellings } from './spellings.ts';

/** A row whose mentions were changed keeps the stored ones as `annotated`. */
type Annotation = Opinions & Partial<Derived> & { annotated?: Mention[] };

function annotationOf(row: Annotation): Annotation {
  const { annotated: mentions } = row;
  return mentions
    ? Object.assign(inOneShape(row), { mentions, stances: undefined, annotated: undefined })
    : row;
}

/**
 * Makes one product's rows. It learns the product's subject, own name and spellings from whole-number counts, so
 * after `revise` each row depends on the set of reviews and the rules, and on no order of arrival.
 */
export class Interpreter {
  /** They take effect at the next `revise`. */
  rules: Rules = NO_RULES;
  /** Equal whenever the same annotations would give the same rows, as of the last `revise`. */
  digest = '';
  readonly #subject = new ProductSubject();
  #ownNames = new OwnNames();
  #spellings = new Spellings();
  #current = new Interpretation(NO_RULES);
  /** The id of the rules at the last `revise`, for as long as no review has changed since. */
  #revisedFor?: string;

  add(review: Opinions): Resolved {
    this.#revisedFor = undefined;
    shareParts(review);
    this.#subject.count(review, 1);
    const regrouped = regroup(review, this.#current.knowledge.product);
    this.#countWords(review, regrouped.mentions, 1);
    return rowOf(review, this.#current.mentionsOf(review, regrouped));
  }

  remove(row: Resolved): void {
    const review = annotationOf(row);
    this.#revisedFor = undefined;
    this.#subject.count(review, -1);
    this.#countWords(review, regroup(review, this.#current.knowledge.product).mentions, -1);
  }

  /** Decides again from all the product's rows, and gives each one that changes, with its successor. */
  revise(rows: () => Iterable<Resolved>): [Resolved, Resolved][] {
    if (this.#revisedFor === this.rules.id) return [];
    this.#revisedFor = this.rules.id;
    let product = this.#subject.decide();
    const earlier = this.#current.knowledge.product;
    if (product.key === earlier?.key) product = earlier;
    else {
      [this.#ownNames, this.#spellings] = [new OwnNames(), new Spellings()];
      for (const row of rows()) this.#countWords(row, regroup(annotationOf(row), product).mentions, 1);
    }
    const [ownNames, spelled] = [this.#ownNames.decide(), this.#spellings.decide()];
    const decided = [this.rules.id, product.key, [...ownNames].sort(), [...spelled].sort()];
    const digest = createHash('sha256').update(JSON.stringify(decided)).digest('base64url').slice(0, 16);
    if (digest === this.digest) return [];
    this.digest = digest;
    const before = this.#current;
    this.#current = new Interpretation(this.rules, { product, ownNames, spelled });
    // A large product meets a new spelling every few reviews, and it concerns few rows.
    const isOnlySpelling =
      product === earlier &&
      before.isUnruled &&
      this.#current.isUnruled &&
      isDeepStrictEqual(ownNames, before.knowledge.ownNames);
    const mayChange = isOnlySpelling ? mayBeRespelled(before.knowledge.spelled, spelled) : undefined;

    const revised: [Resolved, Resolved][] = [];
    for (const row of rows()) {
      if (mayChange && !row.mentions.some(mayChange)) continue;
      const review = annotationOf(row);
      const mentions = this.#current.mentionsOf(review);
      if (!isSame(mentions, row.mentions)) revised.push([row, rowOf(review, mentions)]);
    }
    return revised;
  }

  #countWords({ analyzer }: Opinions, mentions: readonly Mention[], step: 1 | -1): void {
    this.#ownNames.count(mentions, step);
    if (analyzer) this.#spellings.count(mentions, step);
  }
}

const isSame = (a: Mention[], b: Mention[]) => a === b || isDeepStrictEqual(a, b);

/** The one place where an annotation becomes a row. One that is a row already, and stays the same, is not copied. */
function rowOf(review: Annotation, mentions: Mention[]): Resolved {
  if (isSame(mentions, review.mentions)) return review.stances ? (review as Resolved) : resolve(review);
  return resolve(Object.assign(inOneShape(review), { mentions, annotated: review.mentions }));
}
