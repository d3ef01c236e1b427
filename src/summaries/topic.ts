import { type GroupingTable, loadTable } from '../language/grouping/table.ts';
import { hasRole } from '../language/grouping/term-roles.ts';
import { readLabelled } from '../language/model-files.ts';
import type { AnswerIndex } from './answer-index.ts';
import type { Question } from './question.ts';
import { respell } from './spelling.ts';
import type { WordVectors } from './vectors.ts';
import { type Word, wordsOf } from './words.ts';

/** How close to a topic word are its narrower words, and the name of its aspect. */
const CLOSENESS = { narrower: 0.6, group: 0.8 };
/** What is left of the weight of a word that says little about which sentences are wanted. */
const LEFT_OF = { productName: 0.3, facet: 0.3, judgement: 0.6 };
/** Past this, a word is rare enough: one that no review uses must not outweigh the rest of a question. */
const MOST_RARITY = 3;

/** With fewer sentences than this in other languages, the English ones teach the product's terms. */
const LEAST_FOREIGN_SHARE = 0.1;

const stemOf = (word: string) => wordsOf(word)[0].stem;
const BROAD_TOPICS = new Map(
  [...readLabelled('broad-topics')].map(([label, narrower]) => [
    stemOf(label),
    { narrower: narrower.map(stemOf), onlyIfNamed: label.endsWith(' if named') },
  ]),
);

interface TopicWord {
  stem: string;
  /** Its share of the topic. */
  weight: number;
  /** The words that may stand for it, each with its closeness, from 0 to 1. */
  expansion: Map<string, number>;
}

/** Expands a word through the word vectors, the broad topics and the product's aspect groups. */
function expand(stem: string, index: AnswerIndex, vectors: WordVectors): Map<string, number> {
  const expansion = new Map(vectors.neighbours(stem));
  const raise = (other: string, closeness: number) =>
    expansion.set(other, Math.max(closeness, expansion.get(other) ?? 0));
  const broad = BROAD_TOPICS.get(stem);
  if (broad && (!broad.onlyIfNamed || index.postings.has(stem))) {
    for (const narrower of broad.narrower) raise(narrower, CLOSENESS.narrower);
  }
  for (const aspect of index.groups.get(stem)?.keys() ?? []) {
    const name = wordsOf(aspect);
    if (name.length === 1 && aspect !== 'general') raise(name[0].stem, CLOSENESS.group);
  }
  return expansion.set(stem, 1);
}

/** "Life" adds little to "battery" where the analyzer puts "battery life" under battery. */
function isFacet(before: string | undefined, stem: string, { groups }: AnswerIndex): boolean {
  const aspects = [...(groups.get(`${before} ${stem}`)?.keys() ?? [])];
  return aspects.some((aspect) => wordsOf(aspect).every((word) => word.stem === before));
}

let table: GroupingTable | undefined;

/**
 * The stems of the aspect that a word of a question names, alone or with a neighbour: "shipping" is delivery.
 * A product's own groups say as much, but only of terms that its English reviews use.
 */
function aspectStems(words: readonly Word[], at: number): string[] {
  table ??= loadTable();
  const [before = '', word, after = ''] = [at - 1, at, at + 1].map((place) => words[place]?.text);
  const terms = [[word, after], [before, word], [before && hasRole('facet', word) ? before : word]];
  const name = terms.map((term) => table?.find(term)).find(Boolean);
  return wordsOf(name ?? '').map(({ stem }) => stem);
}

/** What a question asks about, in one product's words. */
export class Topic {
  readonly words: TopicWord[];
  /** Whether it is one word that the analyzer knows as an aspect, and no heading over other aspects, as "service" is. */
  readonly isAspect: boolean;

  constructor({ words, side }: Question, index: AnswerIndex, vectors: WordVectors) {
    // "What do people dislike about this kettle?" asks for any complaint.
    const asked = side && words.every(({ stem }) => index.namesProduct(stem)) ? [] : words;
    const stems = asked.map(({ stem }) => (vectors.has(stem) ? stem : respell(stem, index)));
    const weights = stems.map((stem, at) => {
      let weight = vectors.weight(stem) * Math.min(MOST_RARITY, index.rarity(stem));
      if (index.namesProduct(stem)) weight *= LEFT_OF.productName;
      if (isFacet(stems[at - 1], stem, index)) weight *= LEFT_OF.facet;
      return asked[at].sentiment === 0 ? weight : weight * LEFT_OF.judgement;
    });
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    this.isAspect =
      stems.length === 1 && index.groups.has(stems[0]) && BROAD_TOPICS.get(stems[0])?.onlyIfNamed !== false;
    this.words = stems.map((stem, at) => ({
      stem,
      weight: weights[at] / total,
      expansion: expand(stem, index, vectors),
    }));
    if (index.foreignSentences < LEAST_FOREIGN_SHARE * index.sentences) return;
    for (const [at, { expansion }] of this.words.entries()) {
      for (const stem of aspectStems(asked, at)) expansion.set(stem, 1);
    }
  }

  /** How close a word is to any word of the topic, from 0 to 1. */
  closeness(stem: string): number {
    return this.words.reduce((most, { expansion }) => Math.max(most, expansion.get(stem) ?? 0), 0);
  }

  /** The same for the closest word of an aspect or a term. */
  closenessOfName(name: string): number {
    return wordsOf(name).reduce((most, { stem }) => Math.max(most, this.closeness(stem)), 0);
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
