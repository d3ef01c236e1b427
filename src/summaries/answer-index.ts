import type { Resolved } from '../interpret/resolved.ts';
import { languageAt, type Mention } from '../messages/opinions.ts';
import { AspectTerms } from './aspect-terms.ts';
import { type Placed, placeOf } from './review-order.ts';
import { type Term, Vocabulary } from './vocabulary.ts';
import { type Word, wordsOf } from './words.ts';

const LARGE_FROM_SENTENCES = 1500;

export interface IndexedReview extends Placed {
  opinions: Resolved;
  /** Its sentences lie in the slots from this one on. */
  firstSlot: number;
}

/** What a sentence is found by: its own words, and the names of the aspects that it mentions or implies. */
export function stemsOf(words: readonly Word[], mentions: readonly Mention[]): Set<string> {
  const stems = new Set<string>();
  const take = ({ content, stem }: Word) => content && stems.add(stem);
  words.forEach(take);
  for (const { aspect, kind } of mentions) if (kind !== 'general') wordsOf(aspect).forEach(take);
  return stems;
}

/**
 * A product's current sentences, each as the numbers of its terms, in one array. That is quicker to build than an
 * inverted index, and a question's words have so many relatives that it is hardly slower to search.
 */
export class AnswerIndex {
  vocabulary = new Vocabulary();
  aspectTerms = new AspectTerms();
  /** The review of each sentence. A removed review leaves holes. */
  slots: (IndexedReview | undefined)[] = [];
  sentences = 0;
  /** Those that are not in English. */
  foreignSentences = 0;
  /** The terms of all sentences, each counted once a sentence. */
  words = 0;
  readonly #reviews = new Map<Resolved, IndexedReview>();
  readonly #termsOfAspects = new Map<string, Term[]>();
  /** A slot's terms lie from its start to the next slot's. */
  #ids = new Int32Array(1024);
  #starts = [0];

  add(opinions: Resolved): void {
    const review = { opinions, place: placeOf(opinions), firstSlot: this.slots.length };
    this.#reviews.set(opinions, review);
    for (let at = 0; at < opinions.sentences.length; at++) {
      const terms = this.#count(opinions, at, 1);
      let end = this.#starts[this.slots.length];
      if (end + terms.length > this.#ids.length) {
        const ids = new Int32Array(2 * (end + terms.length));
        ids.set(this.#ids);
        this.#ids = ids;
      }
      for (const { id } of terms) this.#ids[end++] = id;
      this.#starts.push(end);
      this.slots.push(review);
    }
  }

  remove(opinions: Resolved): void {
    const review = this.#reviews.get(opinions);
    if (!review) return;
    this.#reviews.delete(opinions);
    for (let at = 0; at < opinions.sentences.length; at++) {
      this.slots[review.firstSlot + at] = undefined;
      this.#count(opinions, at, -1);
    }
    if (this.slots.length > 2 * this.sentences) this.#rebuild();
  }

  /** A large product's reviews have nearly every word that bears on it. */
  get isLarge(): boolean {
    return this.sentences >= LARGE_FROM_SENTENCES;
  }

  /** BM25's inverse document frequency, over sentences. */
  rarity(stem: string): number {
    const holding = this.vocabulary.find(stem)?.sentences ?? 0;
    return Math.log(1 + (this.sentences - holding + 0.5) / (holding + 0.5));
  }

  /** For each slot, the highest value among its stems. */
  highest(values: Iterable<readonly [stem: string, value: number]>): Float32Array {
    const byId = new Float32Array(this.vocabulary.size);
    for (const [stem, value] of values) {
      const term = this.vocabulary.find(stem);
      if (term) byId[term.id] = value;
    }
    const [ids, starts] = [this.#ids, this.#starts];
    const highest = new Float32Array(this.slots.length);
    for (let slot = 0, at = 0; slot < highest.length; slot++) {
      let most = 0;
      for (const end = starts[slot + 1]; at < end; at++) if (byId[ids[at]] > most) most = byId[ids[at]];
      highest[slot] = most;
    }
    return highest;
  }

  /** The current slots that hold each of some stems, ascending. */
  slotsOf(stems: Iterable<string>): Map<string, number[]> {
    const found = new Map(Array.from(stems, (stem): [string, number[]] => [stem, []]));
    const byId = new Map(Array.from(found, ([stem, slots]) => [this.vocabulary.find(stem)?.id, slots]));
    this.slots.forEach((review, slot) => {
      for (let at = this.#starts[slot]; review && at < this.#starts[slot + 1]; at++)
        byId.get(this.#ids[at])?.push(slot);
    });
    return found;
  }

  /** Counts a sentence in (1) or out (−1), and gives its terms. */
  #count(opinions: Resolved, at: number, change: 1 | -1): Term[] {
    const terms: Term[] = [];
    const take = (term: Term) => terms.includes(term) || terms.push(term);
    const { field, from, to } = opinions.sentences[at];
    this.vocabulary.read(opinions[field] ?? '', from, to, change, take);
    for (const mention of opinions.mentions) {
      if (mention.sentence !== at) continue;
      this.aspectTerms.count(mention, change);
      if (mention.kind !== 'general') this.#termsOf(mention.aspect).forEach(take);
    }
    this.sentences += change;
    if (languageAt(opinions, at) !== 'en') this.foreignSentences += change;
    this.words += change * terms.length;
    for (const term of terms) {
      term.sentences += change;
      term.words += change * terms.length;
    }
    return terms;
  }

  #termsOf(aspect: string): Term[] {
    let terms = this.#termsOfAspects.get(aspect);
    if (!terms) {
      terms = this.vocabulary.termsOf(aspect);
      this.#termsOfAspects.set(aspect, terms);
    }
    return terms;
  }

  #rebuild(): void {
    this.vocabulary = new Vocabulary();
    this.aspectTerms = new AspectTerms();
    this.#termsOfAspects.clear();
    this.slots = [];
    this.#starts = [0];
    this.sentences = this.foreignSentences = this.words = 0;
    for (const opinions of [...this.#reviews.keys()]) this.add(opinions);
  }
}
