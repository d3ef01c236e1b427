import { clausesOf } from '../language/themes/clause.ts';
import { type Mention, netPolarity, type Opinions, type Polarity } from '../messages/opinions.ts';
import type { AnswerIndex } from './answer-index.ts';
import type { Question } from './question.ts';
import { isBroad, type TopicWord, topicWordsOf } from './topic-words.ts';
import type { WordVectors } from './vectors.ts';
import { wordsOf } from './words.ts';

/** A sentence surely is about the topic with this share of the best sentence's coverage, and a word this close to each needed one. */
const SURE = { coverage: 0.72, closeness: 0.3 };
/**
 * The reviews never discuss a topic unless they have a word this close to each essential one. In a large product
 * each expected word is needed too: itself, or a closer one in several sentences, since a few have one by chance.
 */
const DISCUSSED = { closeness: 0.38, whenLarge: 0.55, sentences: 5 };
/** A mention at least this close to a topic is about it. */
const RELATED = 0.3;
/** Of several related mentions, those this near the closest have a say. */
const NEARLY_AS_CLOSE = 0.8;
const LEAST_CLAUSE_CONFIDENCE = 0.6;

/**
 * The coverage that some sentence must reach for a question to have an answer. It rises with the
 * product's size, from 100 sentences to 3,000: among many sentences, one comes close by chance.
 */
function leastCoverage(sentences: number): number {
  return Math.min(0.72, 0.47 + 0.17 * Math.log10(Math.max(sentences, 100) / 100));
}

/** What a question asks about, in one product's words. */
export class Topic {
  readonly words: TopicWord[];
  /** Set where the question asks about one of the `aspects`, and nothing narrower. */
  readonly aspect: string | undefined;
  /** Whether it is one word that the analyzer knows as a term, and no broad one. */
  readonly #isTerm: boolean;
  readonly #closenessOfNames = new Map<string, number>();

  constructor(question: Question, index: AnswerIndex, vectors: WordVectors, aspects?: Iterable<string>) {
    const { aspectTerms } = index;
    this.words = topicWordsOf(question, index, vectors);
    const [all, telling] = [this.words, this.words.filter(({ isTelling }) => isTelling)].map((words) =>
      words.map(({ stem }) => stem).join(' '),
    );
    this.aspect = aspectTerms.aspectNamed(all, aspects) ?? aspectTerms.aspectNamed(telling, aspects);
    this.#isTerm = this.words.length === 1 && aspectTerms.aspectsOf(all).length > 0 && !isBroad(all);
  }

  /** How close a word is to any word of the topic, from 0 to 1. */
  closeness(stem: string): number {
    return this.words.reduce((most, { expansion }) => Math.max(most, expansion.get(stem) ?? 0), 0);
  }

  /** The same for the closest word of an aspect or a term. */
  closenessOfName(name: string): number {
    let closeness = this.#closenessOfNames.get(name);
    if (closeness === undefined) {
      closeness = wordsOf(name).reduce((most, { stem }) => Math.max(most, this.closeness(stem)), 0);
      this.#closenessOfNames.set(name, closeness);
    }
    return closeness;
  }

  /**
   * For each slot of the index, how much of the topic its sentence covers:
   * Σ weight · √(closeness of the sentence's closest word), over the topic's words.
   * Every sentence covers an empty topic.
   */
  measure(index: AnswerIndex) {
    const coverage = new Float32Array(index.slots.length).fill(this.words.length === 0 ? 1 : 0);
    const needed = { essential: [] as Float32Array[], expected: [] as Float32Array[] };
    for (const { weight, need, expansion } of this.words) {
      const closest = index.highest(expansion);
      for (let slot = 0; slot < coverage.length; slot++) coverage[slot] += weight * Math.sqrt(closest[slot]);
      if (need) needed[need].push(closest);
    }
    const highest = (values: Float32Array) =>
      values.reduce((most, each, slot) => (each > most && index.slots[slot] ? each : most), 0);
    const best = highest(coverage);
    const all = [...needed.essential, ...needed.expected];
    const isUsed = (closest: Float32Array) =>
      highest(closest) === 1 ||
      closest.filter((each, slot) => each >= DISCUSSED.whenLarge && index.slots[slot]).length >=
        DISCUSSED.sentences;
    const isDiscussed = index.isLarge
      ? all.every(isUsed)
      : needed.essential.every((closest) => highest(closest) >= DISCUSSED.closeness);
    const sure = isDiscussed ? Math.max(leastCoverage(index.sentences), SURE.coverage * best) : Infinity;
    const hasAll = (words: Float32Array[], slot: number) =>
      coverage[slot] >= sure && words.every((closest) => closest[slot] >= SURE.closeness);
    const required = index.slots.some((review, slot) => review && hasAll(all, slot)) ? all : needed.essential;
    // A sentence's terms include those of its aspects, and are quicker to look at than its mentions.
    const mayMention = index.highest(wordsOf(this.aspect ?? '').map(({ stem }) => [stem, 1] as const));
    const isOwn = ({ aspect, kind }: Mention) => aspect === this.aspect && kind !== 'general';
    const isAbout = (slot: number, review: Opinions, at: number): boolean => {
      if (mayMention[slot] && review.mentions.some((mention) => mention.sentence === at && isOwn(mention)))
        return true;
      if (!hasAll(required, slot)) return false;
      if (!this.#isTerm || coverage[slot] === best) return true;
      // A related word may have another sense: "The fit is poor, and one fell down a drain" is not about the battery.
      const others = review.mentions.filter(({ sentence, kind }) => sentence === at && kind !== 'general');
      return others.length === 0 || others.some(({ aspect }) => this.closenessOfName(aspect) >= RELATED);
    };
    return { coverage, isAbout };
  }

  /**
   * A sentence's opinion on the topic: that of its mentions closest to it, or else of all.
   * "Great screen, but the battery dies by noon" praises the screen and complains of the battery.
   */
  opinionIn(review: Opinions, at: number): Polarity {
    const mentions = review.mentions.filter(({ sentence }) => sentence === at);
    if (mentions.length === 0) return untaggedOpinion(review, at);
    const closeness = mentions.map(({ aspect, kind }) => {
      if (kind === 'general') return 0;
      return aspect === this.aspect ? Infinity : this.closenessOfName(aspect);
    });
    const closest = Math.max(...closeness);
    const least = closest >= RELATED ? closest * NEARLY_AS_CLOSE : 0;
    return netPolarity(mentions.filter((_, place) => closeness[place] >= least));
  }
}

/** A sentence with no mention still takes a side under pros or cons, or where it reports a problem. */
function untaggedOpinion(review: Opinions, at: number): Polarity {
  const { field } = review.sentences[at];
  if (field === 'pros' || field === 'cons') return field === 'pros' ? 'positive' : 'negative';
  return netPolarity(
    clausesOf(review)
      .filter(({ sentence, confidence }) => sentence === at && confidence >= LEAST_CLAUSE_CONFIDENCE)
      .map(({ kind }) => ({ polarity: kind === 'praise' ? 'positive' : 'negative' })),
  );
}
