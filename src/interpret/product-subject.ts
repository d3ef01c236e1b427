import type { Kind } from '../language/grouping/kinds.ts';
import type { Subject } from '../language/grouping/subject.ts';
import type { Opinions } from '../messages/opinions.ts';
import { Counts, commonestFirst } from './counts.ts';
import { shippedGrouper } from './grouper.ts';

/** A kind needs over half of all votes, and this many, also as a share of the reviews: a stray word decides nothing. */
const LEAST_VOTES = 2;
const LEAST_VOTES_PER_REVIEW = 0.01;
/** A product that was renamed goes by each name that this share of its reviews give. */
const LEAST_NAME_SHARE = 0.1;

/** What all of a product's reviews say that it is. */
export interface Decided {
  /** Its `likely` is set if they leave the kind open, and then each review's own text decides. */
  subject: Subject;
  isNamed: boolean;
  /** Equal for equal subjects. */
  key: string;
}

/** Counts what a product's reviews say of it, in their fields and in their text. */
export class ProductSubject {
  readonly #names = new Counts<string>();
  readonly #categories = new Counts<string>();
  readonly #sources = new Counts<string>();
  readonly #pointedAt = new Counts<Kind>();
  readonly #cuedOrPointedAt = new Counts<Kind>();
  #productId = '';
  #reviews = 0;

  count(review: Opinions, step: 1 | -1): void {
    this.#productId = review.productId;
    this.#reviews += step;
    this.#names.add(review.productName, step);
    this.#categories.add(review.category, step);
    this.#sources.add(review.source, step);
    const { subjects } = shippedGrouper();
    if (!subjects.ofFields(review).likely) return;
    const { cued, pointedAt } = subjects.kinds.inText(review);
    this.#pointedAt.add(pointedAt, step);
    for (const kind of [cued, pointedAt]) this.#cuedOrPointedAt.add(kind, step);
  }

  decide(): Decided {
    const { subjects } = shippedGrouper();
    const [productName, ...others] = commonestFirst(this.#names, this.#names.keys());
    const [[category], [source]] = [
      commonestFirst(this.#categories, this.#categories.keys()),
      commonestFirst(this.#sources, this.#sources.keys()),
    ];
    const fields = { productId: this.#productId, productName, category, source };
    let subject = subjects.ofFields(fields);
    if (subject.likely) {
      subject = subjects.narrowed(
        subject,
        this.#winner(subject.domains.length > 0 ? this.#pointedAt : this.#cuedOrPointedAt),
      );
    }
    const otherNames = others
      .filter((name) => this.#names.of(name) >= LEAST_NAME_SHARE * this.#reviews)
      .flatMap((name) => [...subjects.ofFields({ ...fields, productName: name }).own])
      .filter((key) => !subject.own.has(key));
    if (otherNames.length > 0) subject = { ...subject, own: new Set([...subject.own, ...otherNames]) };
    const isNamed = productName !== undefined;
    return {
      subject,
      isNamed,
      key: JSON.stringify([subject.domains, [...subject.own].sort(), !subject.likely, isNamed]),
    };
  }

  #winner(votes: Counts<Kind>): Kind | undefined {
    const least = Math.max(LEAST_VOTES, LEAST_VOTES_PER_REVIEW * this.#reviews);
    return [...votes.keys()].find((kind) => votes.of(kind) >= least && 2 * votes.of(kind) > votes.total);
  }
}
