import { type Review, TEXT_FIELDS, type TextField } from '../../messages/review.ts';
import { readLabelled, readLabels, readLines } from '../model-files.ts';
import type { GroupingTable } from './table.ts';

/** A line of `models/words/kinds.txt`. */
export interface Kind {
  words: string[];
  keys: string[];
  domains: string[];
  isLikely: boolean;
  isAccessory: boolean;
}

const HINTS = [...readLabelled('domains')];
const CUES = readLabels('cues');
const CUE = new RegExp(`\\b(?:${[...CUES.keys()].join('|')})\\b`, 'g');
/** One cue can be an aside, as "hotel" is in a review of earplugs. */
const MIN_CUES = 2;
/** Their cues are everyday words, but the sites that review them always ask for pros and cons. */
const REVIEWED_BY_FORM = ['employer', 'software'];
const POINTED_AT = /\b(?:this|these) (?!is |are |was |were )(?=([a-z-]{2,20})(?: ([a-z]{2,20}))?)/g;

/** Recognises kinds of product in names and in text. */
export class Kinds {
  readonly #table: GroupingTable;
  readonly #all: Kind[];
  readonly #byKey: Map<string, Kind>;

  constructor(table: GroupingTable) {
    this.#table = table;
    this.#all = readLines('words/kinds.txt').map((line) => {
      const [labels, words] = line.split(': ').map((part) => part.split(/,? /));
      return {
        words,
        keys: words.map((word) => table.key([word])),
        domains: labels.filter((label) => label !== 'likely' && label !== 'accessory'),
        isLikely: labels.includes('likely'),
        isAccessory: labels.includes('accessory'),
      };
    });
    this.#byKey = new Map(this.#all.flatMap((kind) => kind.keys.map((key) => [key, kind])));
  }

  among(words: readonly string[]): Kind[] {
    return words.flatMap((word) => this.#byKey.get(this.#table.key([word])) ?? []);
  }

  /** The domains that words such as "apparel" give away. */
  domainsOf(words: readonly string[]): string[] {
    const lemmas = words.map((word) => this.#table.lemma(word));
    return HINTS.flatMap(([domains, hints]) =>
      lemmas.some((each) => hints.includes(each)) ? domains.split(' ') : [],
    );
  }

  /** The words that probably mean the product, given only its domains, if any. */
  likelyWords(domains: readonly string[]): Set<string> {
    const fits = (kind: Kind) =>
      domains.length === 0 || kind.domains.some((domain) => domains.includes(domain));
    return new Set(this.#all.flatMap((kind) => (kind.isLikely && fits(kind) ? kind.words : [])));
  }

  /** The kind that the review's vocabulary gives away, and the first one that it points at: "these running shoes". */
  inText(review: Pick<Review, TextField>): { cued?: Kind; pointedAt?: Kind } {
    const text = TEXT_FIELDS.map((field) => review[field] ?? '')
      .join('\n')
      .toLowerCase();
    const votes = new Map<string, number>();
    for (const cue of new Set(text.match(CUE))) {
      const kind = CUES.get(cue) ?? '';
      if (REVIEWED_BY_FORM.includes(kind) && !(review.pros && review.cons)) continue;
      votes.set(kind, (votes.get(kind) ?? 0) + 1);
    }
    const [[leader, most] = ['', 0], [, next] = ['', 0]] = [...votes].sort(([, a], [, b]) => b - a);
    const [cued] = most >= MIN_CUES && most > next ? this.among([leader]) : [];
    for (const [, first, second = ''] of text.matchAll(POINTED_AT)) {
      const pointedAt = this.among([first, second]).at(-1);
      if (pointedAt && !pointedAt.isAccessory) return { cued, pointedAt };
    }
    return { cued };
  }
}
