import { languageAt, type Mention, type Opinions, textOf } from '../messages/opinions.ts';
import { type Placed, placeOf } from './review-order.ts';
import { mentionsBySentence } from './sentence.ts';
import { Stances } from './stances.ts';
import { type Word, wordsOf } from './words.ts';

const LONGEST_TERM = 2;

export interface IndexedReview extends Placed {
  /** Its sentences lie in the slots from this one on. */
  firstSlot: number;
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
  /** For the stems of a short term, the aspects under which the analyzer put it, and how often. */
  readonly groups = new Map<string, Map<string, number>>();
  /** The review of each sentence. A removed review leaves holes. */
  slots: (IndexedReview | undefined)[] = [];
  stances = new Stances();
  sentences = 0;
  /** Those that are not in English, which an English question finds only by their aspects. */
  foreignSentences = 0;
  /** The stems of all sentences, each counted once a sentence. */
  words = 0;
  readonly #reviews = new Map<Opinions, IndexedReview>();

  add(opinions: Opinions): void {
    const review = { opinions, place: placeOf(opinions), firstSlot: this.slots.length };
    this.#reviews.set(opinions, review);
    mentionsBySentence(opinions).forEach((mentions, at) => {
      this.slots.push(review);
      this.stances.push(opinions, at, mentions);
      this.#count(review, at, mentions, 1);
    });
  }

  remove(opinions: Opinions): void {
    const review = this.#reviews.get(opinions);
    if (!review) return;
    this.#reviews.delete(opinions);
    mentionsBySentence(opinions).forEach((mentions, at) => {
      this.slots[review.firstSlot + at] = undefined;
      this.#count(review, at, mentions, -1);
    });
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

  #count({ opinions, firstSlot }: IndexedReview, at: number, mentions: Mention[], change: 1 | -1): void {
    const stems = stemsOf(wordsOf(textOf(opinions, opinions.sentences[at])), mentions);
    this.sentences += change;
    if (languageAt(opinions, at) !== 'en') this.foreignSentences += change;
    this.words += change * stems.size;
    for (const stem of stems) {
      const posting = this.postings.get(stem) ?? { slots: [], sentences: 0, words: 0 };
      if (posting.sentences === 0) this.postings.set(stem, posting);
      if (change > 0) posting.slots.push(firstSlot + at);
      posting.sentences += change;
      posting.words += change * stems.size;
      if (posting.sentences === 0) this.postings.delete(stem);
    }
    for (const mention of mentions) if (mention.kind !== 'implicit') this.#group(mention, change);
  }

  #group({ term, kind, aspect: id }: Mention, change: number): void {
    const aspect = kind === 'general' ? kind : id;
    const words = wordsOf(term).filter(({ content }) => content);
    if (words.length > LONGEST_TERM) return;
    const key = words.map(({ stem }) => stem).join(' ');
    const aspects = this.groups.get(key) ?? new Map<string, number>();
    const count = (aspects.get(aspect) ?? 0) + change;
    if (count > 0) aspects.set(aspect, count);
    else aspects.delete(aspect);
    if (aspects.size > 0) this.groups.set(key, aspects);
    else this.groups.delete(key);
  }

  #rebuild(): void {
    this.postings.clear();
    this.groups.clear();
    this.slots = [];
    this.stances = new Stances();
    this.sentences = this.foreignSentences = this.words = 0;
    for (const opinions of [...this.#reviews.keys()]) this.add(opinions);
  }
}
