import { readLabelled } from '../language/model-files.ts';
import type { Mention } from '../messages/opinions.ts';
import type { AnswerIndex } from './answer-index.ts';
import type { Question } from './question.ts';
import { respell } from './spelling.ts';
import { T } from './tune.ts';
import { likeness, type WordVectors } from './vectors.ts';
import { wordsOf } from './words.ts';

const MEANING_SHARE = 0.7;
/** Words no more alike than this are unrelated. */
const UNRELATED = 0.3;

const stemOf = (word: string) => wordsOf(word)[0].stem;
const NARROWER = new Map(
  [...readLabelled('broad-topics')].map(([broad, narrower]) => [stemOf(broad), narrower.map(stemOf)]),
);

interface TopicWord {
  stem: string;
  /** Its share of the topic. */
  weight: number;
  /** The product's words that may stand for it, each with its closeness, from 0 to 1. */
  expansion: Map<string, number>;
}

/** Expands a word through the word vectors, the broad topics and the product's aspect groups. */
function expand(stem: string, index: AnswerIndex, vectors: WordVectors): Map<string, number> {
  const expansion = new Map<string, number>();
  const vector = vectors.of(stem);
  for (const other of index.postings.keys()) {
    const otherVector = vector && vectors.of(other);
    if (!otherVector) continue;
    const { meaning, company } = likeness(vector, otherVector);
    const alike = MEANING_SHARE * meaning + (1 - MEANING_SHARE) * company;
    if (alike > UNRELATED) expansion.set(other, (alike - UNRELATED) / (1 - UNRELATED));
  }
  const raise = (other: string, closeness: number) =>
    expansion.set(other, Math.max(closeness, expansion.get(other) ?? 0));
  for (const narrower of NARROWER.get(stem) ?? []) raise(narrower, T.narrow);
  for (const aspect of index.groups.get(stem)?.keys() ?? []) {
    const name = wordsOf(aspect);
    if (name.length === 1 && aspect !== 'general') raise(name[0].stem, T.group);
  }
  return expansion.set(stem, 1);
}

/** What a question asks about, in one product's words. */
export class Topic {
  readonly words: TopicWord[];
  /** The coverage of all the product's sentences taken as one. */
  readonly presence: number;
  readonly #aspects = new Map<string, number>();

  constructor({ words, side }: Question, index: AnswerIndex, vectors: WordVectors) {
    // "What do people dislike about this kettle?" asks for any complaint.
    const asked = side && words.every(({ stem }) => index.namesProduct(stem)) ? [] : words;
    const stems = asked.map(({ stem }) => (vectors.of(stem) ? stem : respell(stem, index)));
    const weights = stems.map((stem, at) => {
      const aside = (index.namesProduct(stem) ? T.own : 1) * (asked[at].sentiment !== 0 ? T.judg : 1);
      return aside * vectors.weight(stem) * Math.min(T.rcap, index.rarity(stem));
    });
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    this.words = stems.map((stem, at) => ({
      stem,
      weight: weights[at] / total,
      expansion: expand(stem, index, vectors),
    }));
    this.presence = this.words.reduce((sum, { weight, expansion }) => {
      const held = [...expansion].map(([stem, closeness]) => (index.postings.has(stem) ? closeness : 0));
      return sum + weight * Math.sqrt(Math.max(...held));
    }, 0);
  }

  /** How close a word is to any word of the topic, from 0 to 1. */
  closeness(stem: string): number {
    return this.words.reduce((most, { expansion }) => Math.max(most, expansion.get(stem) ?? 0), 0);
  }

  /** The same for the aspect of a mention. */
  closenessOf({ aspect, kind }: Mention): number {
    if (kind === 'general') return 0;
    let closeness = this.#aspects.get(aspect);
    if (closeness === undefined) {
      closeness = Math.max(0, ...wordsOf(aspect).map(({ stem }) => this.closeness(stem)));
      this.#aspects.set(aspect, closeness);
    }
    return closeness;
  }

  /**
   * For each slot of the index, how much of the topic its sentence covers:
   * Σ weight · √(closeness of the sentence's closest word), over the topic's words.
   * Every sentence covers an empty topic.
   */
  coverage(index: AnswerIndex): Float32Array {
    const coverage = new Float32Array(index.slots.length).fill(this.words.length === 0 ? 1 : 0);
    const closest = new Float32Array(coverage.length);
    for (const { weight, expansion } of this.words) {
      closest.fill(0);
      for (const [stem, closeness] of expansion) {
        const share = weight * Math.sqrt(closeness);
        for (const slot of index.postings.get(stem)?.slots ?? [])
          if (share > closest[slot]) closest[slot] = share;
      }
      for (let slot = 0; slot < coverage.length; slot++) coverage[slot] += closest[slot];
    }
    return coverage;
  }
}
