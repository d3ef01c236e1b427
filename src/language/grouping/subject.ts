import { type Review, TEXT_FIELDS } from '../../messages/review.ts';
import { readLabelled, readLines } from '../model-files.ts';
import { type GroupingTable, termWords } from './table.ts';

/** What a review is about, as far as that review alone says. */
export interface Subject {
  /** Select the senses of the grouping table. They come from the product's fields, never from the text. */
  domains: readonly string[];
  /** Keys of the words for the product itself: its kind, brand and model. */
  own: ReadonlySet<string>;
  /** Whether `own` holds a kind. */
  hasKind: boolean;
}

interface Kind {
  keys: string[];
  domains: string[];
  isAccessory: boolean;
}

const MAX_CACHED_PRODUCTS = 10_000;
/** Brand, line and model lead a product's name. Later words list its features. */
const NAMING_WORDS = 3;
const END_OF_TITLE = /[,(|:]| [-–—] | (?:with|for|by) /i;
const POINTED_AT = /\b(?:this|these) (?=([a-z-]{2,20})(?: ([a-z]{2,20}))?)/gi;

const wordsOfName = (name: string) => name.split(' ').flatMap(termWords);
const wordsOfField = (field: string) => wordsOfName(field.replace(/[-_./]/g, ' '));

export class Subjects {
  /** Kinds that are the product unless the review is known to be of something else. */
  readonly likely = new Set<string>();
  readonly #table: GroupingTable;
  readonly #kinds = new Map<string, Kind>();
  readonly #hints = [...readLabelled('domains')];
  readonly #cache = new Map<string, Subject>();

  constructor(table: GroupingTable) {
    this.#table = table;
    for (const line of readLines('words/kinds.txt')) {
      const [heading, words] = line.split(': ');
      const labels = heading.split(' ');
      const keys = words.split(', ').map((word) => table.key([word]));
      const domains = labels.filter((label) => label !== 'likely' && label !== 'accessory');
      for (const key of keys) {
        this.#kinds.set(key, { keys, domains, isAccessory: labels.includes('accessory') });
        if (labels.includes('likely')) this.likely.add(key);
      }
    }
  }

  of(review: Review): Subject {
    const { productId, productName, category, source } = review;
    const key = `${productId}\n${productName}\n${category}\n${source}`;
    let subject = this.#cache.get(key);
    if (!subject) {
      if (this.#cache.size >= MAX_CACHED_PRODUCTS) this.#cache.clear();
      subject = this.#fromFields(review);
      this.#cache.set(key, subject);
    }
    if (subject.hasKind) return subject;
    const kind = this.#fromText(review);
    return kind ? { ...subject, own: new Set([...subject.own, ...kind.keys]), hasKind: true } : subject;
  }

  #kindsAmong(words: readonly string[]): Kind[] {
    return words.flatMap((word) => this.#kinds.get(this.#table.key([word])) ?? []);
  }

  #hinted(words: readonly string[]): string[] {
    return this.#hints.flatMap(([domains, hints]) =>
      words.some((word) => hints.includes(this.#table.lemma(word))) ? domains.split(' ') : [],
    );
  }

  #fromFields({ productId, productName, category = '', source = '' }: Review): Subject {
    const categoryWords = wordsOfField(category.split(/[>|]/).at(-1) ?? '');
    const listed = this.#kindsAmong(categoryWords).slice(-1);
    const stated = [...listed.flatMap((kind) => kind.domains), ...this.#hinted(wordsOfField(category))];

    const title = productName?.split(END_OF_TITLE)[0];
    const titleWords = title === undefined ? wordsOfField(productId) : wordsOfName(title);
    const named = this.#kindsAmong(titleWords)
      .filter((kind) => title !== undefined || !kind.isAccessory)
      .filter(({ domains }) => listed.length === 0 || domains.every((domain) => stated.includes(domain)))
      .slice(-1);

    const kinds = [...listed, ...named];
    const domains = [...named.flatMap((kind) => kind.domains), ...stated];
    return {
      domains: [...new Set(domains.length > 0 ? domains : this.#hinted(wordsOfField(source)))],
      own: new Set([
        ...kinds.flatMap((kind) => kind.keys),
        ...this.#names(titleWords, title !== undefined),
        ...this.#unknown(categoryWords.slice(-1)),
      ]),
      hasKind: kinds.length > 0,
    };
  }

  /** An id is often a file's name, such as "delivery.csv", so only a real name may shadow a known aspect. */
  #names(words: readonly string[], isName: boolean): string[] {
    const parts = this.#unknown([...words.slice(0, NAMING_WORDS), ...words.slice(-1)]);
    if (!isName) return parts;
    const initials = words.length > 1 ? this.#unknown([words.map((word) => word[0]).join('')]) : [];
    return [this.#table.key(words), ...initials, ...parts];
  }

  /** "Pizza" stays an aspect of Pizza Corner, and "noise" one of Noise Cancelling Headphones. */
  #unknown(words: readonly string[]): string[] {
    return words.filter((word) => !this.#table.find([word])).map((word) => this.#table.key([word]));
  }

  /** The first kind that the reviewer points at: "this monitor", "these running shoes". */
  #fromText(review: Review): Kind | undefined {
    for (const field of TEXT_FIELDS) {
      for (const [, first, second = ''] of review[field]?.matchAll(POINTED_AT) ?? []) {
        const words = [first.toLowerCase(), second.toLowerCase()];
        const kind = this.#kindsAmong(/^(?:is|are|was|were)$/.test(words[0]) ? [] : words).at(-1);
        if (kind && !kind.isAccessory) return kind;
      }
    }
    return undefined;
  }
}
