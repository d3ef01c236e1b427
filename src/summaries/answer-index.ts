import { type Mention, type Opinions, textOf } from '../messages/opinions.ts';
import { type Placed, placeOf } from './review-order.ts';
import { mentionsBySentence } from './sentence.ts';
import { type Word, wordsOf } from './words.ts';

export interface Indexed extends Placed {
  /** Its place among the review's sentences. */
  at: number;
  mentions: readonly Mention[];
}

export interface Posting {
  /** Where the sentences that hold a stem lie, with those of removed reviews until the next rebuild. */
  slots: number[];
  /** How many current sentences hold it. */
  sentences: number;
  /** The stems of those sentences, all told. */
  words: number;
}

/** What a sentence is found by: its own words, and the names of the aspects that it mentions or implies. */
export function stemsOf(words: readonly Word[], mentions: readonly Mention[]): Set<string> {
  const stems = new Set<string>();
  const take = ({ content, stem }: Word) => content && stems.add(stem);
  words.forEach(take);
  for (const { aspect, kind } of mentions) if (kind !== 'general') wordsOf(aspect).forEach(take);
  return stems;
}

/** An inverted index of a product's current sentences. */
export class AnswerIndex {
  readonly postings = new Map<string, Posting>();
  /** For the stem of a one-word term, the aspects under which the analyzer put it, and how often. */
  readonly groups = new Map<string, Map<string, number>>();
  /** A removed review leaves holes. */
  slots: (Indexed | undefined)[] = [];
  sentences = 0;
  /** The stems of all sentences, each counted once a sentence. */
  words = 0;
  readonly #firstSlots = new Map<Opinions, number>();

  add(opinions: Opinions): void {
    const first = this.slots.length;
    const place = placeOf(opinions);
    this.#firstSlots.set(opinions, first);
    mentionsBySentence(opinions).forEach((mentions, at) => {
      this.slots.push({ opinions, place, at, mentions });
      this.#count(first + at, 1);
    });
  }

  remove(opinions: Opinions): void {
    const first = this.#firstSlots.get(opinions);
    if (first === undefined) return;
    this.#firstSlots.delete(opinions);
    for (let slot = first; slot < first + opinions.sentences.length; slot++) {
      this.#count(slot, -1);
      this.slots[slot] = undefined;
    }
    if (this.slots.length > 2 * this.sentences) this.#rebuild();
  }

  /** BM25's inverse document frequency, over sentences. */
  rarity(stem: string): number {
    const holding = this.postings.get(stem)?.sentences ?? 0;
    return Math.log(1 + (this.sentences - holding + 0.5) / (holding + 0.5));
  }

  /** Whether a word mostly stands for the product itself, as "kettle" does in a kettle's reviews. */
  namesProduct(stem: string): boolean {
    const aspects = this.groups.get(stem);
    const uses = [...(aspects?.values() ?? [])].reduce((sum, count) => sum + count, 0);
    return 2 * (aspects?.get('general') ?? 0) > uses;
  }

  #count(slot: number, change: 1 | -1): void {
    const { opinions, at, mentions } = this.slots[slot] as Indexed;
    const stems = stemsOf(wordsOf(textOf(opinions, opinions.sentences[at])), mentions);
    this.sentences += change;
    this.words += change * stems.size;
    for (const stem of stems) {
      const posting = this.postings.get(stem) ?? { slots: [], sentences: 0, words: 0 };
      if (posting.sentences === 0) this.postings.set(stem, posting);
      if (change > 0) posting.slots.push(slot);
      posting.sentences += change;
      posting.words += change * stems.size;
      if (posting.sentences === 0) this.postings.delete(stem);
    }
    for (const mention of mentions) if (mention.kind !== 'implicit') this.#group(mention, change);
  }

  #group({ term, aspect }: Mention, change: number): void {
    const words = wordsOf(term);
    if (words.length !== 1) return;
    const [{ stem }] = words;
    const aspects = this.groups.get(stem) ?? new Map<string, number>();
    const count = (aspects.get(aspect) ?? 0) + change;
    if (count > 0) aspects.set(aspect, count);
    else aspects.delete(aspect);
    if (aspects.size > 0) this.groups.set(stem, aspects);
    else this.groups.delete(stem);
  }

  #rebuild(): void {
    const reviews = [...this.#firstSlots.keys()];
    this.postings.clear();
    this.groups.clear();
    this.slots = [];
    this.sentences = this.words = 0;
    for (const opinions of reviews) this.add(opinions);
  }
}
