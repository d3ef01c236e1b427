import type { Review } from '../../messages/review.ts';
import { type Kind, Kinds } from './kinds.ts';
import { type GroupingTable, termWords } from './table.ts';
import { hasRole } from './term-roles.ts';

export type ProductFields = Pick<Review, 'productId' | 'productName' | 'category' | 'source'>;

/** What a product is, as far as one review or all of them say. */
export interface Subject {
  /** They select the senses of the grouping table. */
  domains: readonly string[];
  /** Keys of the words for the product itself: its kind, brand and model. */
  own: ReadonlySet<string>;
  /** While its kind is unknown, the words that probably mean the product. */
  likely?: ReadonlySet<string>;
}

const MAX_CACHED_PRODUCTS = 10_000;
/** Brand, line and model lead a product's name. Later words list its features. */
const NAMING_WORDS = 3;
const END_OF_TITLE = /[,(|:]| [-–—] | (?:with|for|by) /i;
/** App stores name a product like "com.example.notes". */
const PACKAGE_NAME = /^[a-z]{2,3}(?:\.\w+){2,}$/;

const wordsOfName = (name: string) => name.split(' ').flatMap(termWords);
const wordsOfField = (field: string) => wordsOfName(field.replace(/[-_./]/g, ' '));

/** The words of each thing that a category's last level lists: "Travel > Bags & Cases" has two. */
function shelvesOf(category: string): string[][] {
  return (category.split(/[>|]/).at(-1) ?? '').split(/[,&]|[-_ ]and[-_ ]/i).map(wordsOfField);
}

export class Subjects {
  readonly #table: GroupingTable;
  readonly kinds: Kinds;
  readonly #likelyAnywhere: ReadonlySet<string>;
  readonly #cache = new Map<string, Subject>();
  #last?: ProductFields & { subject: Subject };
  readonly #narrowed = new WeakMap<Subject, Map<Kind, Subject>>();

  constructor(table: GroupingTable) {
    this.#table = table;
    this.kinds = new Kinds(table);
    this.#likelyAnywhere = this.kinds.likelyWords([]);
  }

  /** The product's fields come first, because they are the same in all its reviews. The text fills their gaps. */
  of(review: Omit<Review, 'type'>, ofFields = this.ofFields(review)): Subject {
    if (!ofFields.likely) return ofFields;
    const { cued, pointedAt } = this.kinds.inText(review);
    return this.narrowed(ofFields, ofFields.domains.length > 0 ? pointedAt : (cued ?? pointedAt));
  }

  /** A subject whose kind the fields left open, once the text has given one. */
  narrowed(subject: Subject, kind: Kind | undefined): Subject {
    if (!kind) return subject;
    const byKind = this.#narrowed.get(subject) ?? new Map<Kind, Subject>();
    const narrowed = byKind.get(kind) ?? {
      domains: subject.domains.length > 0 ? subject.domains : kind.domains,
      own: new Set([...subject.own, ...kind.keys]),
    };
    this.#narrowed.set(subject, byKind.set(kind, narrowed));
    return narrowed;
  }

  ofFields(fields: ProductFields): Subject {
    const { productId, productName, category, source } = fields;
    const last = this.#last;
    // Several steps ask about each review in turn.
    if (
      productId === last?.productId &&
      productName === last.productName &&
      category === last.category &&
      source === last.source
    )
      return last.subject;
    const key = JSON.stringify([productId, productName, category, source]);
    let subject = this.#cache.get(key);
    if (!subject) {
      if (this.#cache.size >= MAX_CACHED_PRODUCTS) this.#cache.clear();
      subject = this.#fromFields(fields);
      this.#cache.set(key, subject);
    }
    this.#last = { productId, productName, category, source, subject };
    return subject;
  }

  #fromFields({ productId, productName, category = '', source = '' }: ProductFields): Subject {
    const shelves = shelvesOf(category);
    const listed = (PACKAGE_NAME.test(productId) ? [['app']] : shelves).flatMap((words) =>
      this.kinds.among(words).slice(-1),
    );
    const stated = [
      ...listed.flatMap((kind) => kind.domains),
      ...this.kinds.domainsOf(wordsOfField(category)),
    ];

    const title = productName?.split(END_OF_TITLE)[0];
    const titleWords = title === undefined ? wordsOfField(productId) : wordsOfName(title);
    const named = this.kinds
      .among(titleWords)
      .filter((kind) => title !== undefined || !kind.isAccessory)
      .filter(({ domains }) => listed.length === 0 || domains.every((domain) => stated.includes(domain)))
      .slice(-1);

    const kinds = [...listed, ...named];
    const known = [...named.flatMap((kind) => kind.domains), ...stated];
    const hints = [...wordsOfField(source), ...(title === undefined ? titleWords : [])];
    const domains = [...new Set(known.length > 0 ? known : this.kinds.domainsOf(hints))];
    const own = new Set([
      ...kinds.flatMap((kind) => kind.keys),
      ...shelves
        .flat()
        .slice(-1)
        .map((word) => this.#table.key([word]))
        .filter((key) => !hasRole('topic', key)),
      ...this.#unknown(titleWords.slice(0, NAMING_WORDS)),
      // An id is often a file's name, such as "delivery.csv", so only a real name may shadow a known aspect.
      ...(title === undefined ? [] : this.#shortNames(titleWords)),
    ]);
    if (kinds.length > 0) return { domains, own };
    return {
      domains,
      own,
      likely: domains.length > 0 ? this.kinds.likelyWords(domains) : this.#likelyAnywhere,
    };
  }

  /** The whole name, its last word (often a kind that no list has), its two ends joined, and its initials. */
  #shortNames(words: readonly string[]): string[] {
    const initials =
      words.length > 1 && words.length <= NAMING_WORDS ? [words.map((word) => word[0]).join('')] : [];
    const ends = words.length > 2 ? [words[0] + words[words.length - 1]] : [];
    return [this.#table.key(words), ...this.#unknown([...words.slice(-1), ...ends, ...initials])];
  }

  /** "Pizza" stays an aspect of Pizza Corner, and "noise" one of Noise Cancelling Headphones. */
  #unknown(words: readonly string[]): string[] {
    return words.filter((word) => !this.#table.find([word])).map((word) => this.#table.key([word]));
  }
}
