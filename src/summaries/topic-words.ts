import { type GroupingTable, loadTable } from '../language/grouping/table.ts';
import { hasRole } from '../language/grouping/term-roles.ts';
import { readLabelled } from '../language/model-files.ts';
import type { AnswerIndex } from './answer-index.ts';
import type { Question } from './question.ts';
import { respell } from './spelling.ts';
import type { WordVectors } from './vectors.ts';
import { type Word, wordList, wordsOf } from './words.ts';

/** How close to a topic word are its narrower words, and the name of its aspect. */
const CLOSENESS = { narrower: 0.6, group: 0.8 };
/** What is left of the weight of a word that says little about which sentences are wanted. */
const LEFT_OF = { productName: 0.3, facet: 0.3, judgement: 0.6 };
/** Past this, a word is rare enough: one that no review uses must not outweigh the rest of a question. */
const MOST_RARITY = 3;

/** With fewer sentences than this in other languages, the English ones teach the product's terms. */
const LEAST_FOREIGN_SHARE = 0.1;

/** A word is essential with this share of the weight of the weightiest. */
const ESSENTIAL_SHARE = 0.9;
/** A word that weighs less in the vector table says little by itself. */
const VAGUE_BELOW = 0.95;

const BLAND = wordList('bland');
const stemOf = (word: string) => wordsOf(word)[0].stem;
const BROAD_TOPICS = new Map(
  [...readLabelled('broad-topics')].map(([label, narrower]) => [
    stemOf(label),
    { name: label.split(' ')[0], narrower: narrower.map(stemOf), onlyIfNamed: label.endsWith(' if named') },
  ]),
);
const BROAD_NAMES = Array.from(BROAD_TOPICS.values(), ({ name }) => name);

export interface TopicWord extends Pick<Word, 'stem' | 'text'> {
  /** False for "good", for the product's own name, and for the "life" of "battery life". */
  isTelling: boolean;
  /** Its share of the topic. */
  weight: number;
  /** A sentence on the topic must have an `essential` word or one close to it, and an `expected` one if any does. */
  need: 'essential' | 'expected' | undefined;
  /** The words that may stand for it, each with its closeness, from 0 to 1. */
  expansion: Map<string, number>;
}

/** Expands a word through the word vectors, the broad topics and the product's aspect groups. */
function expand(stem: string, index: AnswerIndex, vectors: WordVectors): Map<string, number> {
  const expansion = new Map(vectors.neighbours(stem));
  const raise = (other: string, closeness: number) =>
    expansion.set(other, Math.max(closeness, expansion.get(other) ?? 0));
  const broad = BROAD_TOPICS.get(stem);
  if (broad && (!broad.onlyIfNamed || index.vocabulary.find(stem))) {
    for (const narrower of broad.narrower) raise(narrower, CLOSENESS.narrower);
  }
  for (const aspect of index.aspectTerms.aspectsOf(stem)) {
    const name = wordsOf(aspect);
    if (name.length === 1) raise(name[0].stem, CLOSENESS.group);
  }
  return expansion.set(stem, 1);
}

/** "Life" adds little to "battery" where the analyzer puts "battery life" under battery. */
function isFacet(before: string | undefined, stem: string, { aspectTerms }: AnswerIndex): boolean {
  const aspects = aspectTerms.aspectsOf(`${before} ${stem}`);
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

/** Whether a word is a heading over other aspects, as "service" is. */
export const isBroad = (stem: string) => BROAD_TOPICS.get(stem)?.onlyIfNamed === false;

/** A question's words as they were meant to be spelt, weighed and expanded for one product. */
export function topicWordsOf(
  { words, leading, side }: Question,
  index: AnswerIndex,
  vectors: WordVectors,
): TopicWord[] {
  const { vocabulary, aspectTerms } = index;
  const namesProduct = ({ stem }: Word) =>
    aspectTerms.namesProduct(stem, vocabulary.find(stem)?.sentences ?? 0);
  // "What do people dislike about this kettle?" asks for any complaint.
  if (side && words.every(namesProduct)) return [];

  const spelt = words.map((word) => respell(word, index, vectors, BROAD_NAMES));
  const isVague = ({ stem }: Word) => vectors.weight(stem) < VAGUE_BELOW;
  // "How does the staff behave?" is about the staff, even if no review says "behave". But a telescope mount is no
  // other mount.
  const mustStay = (word: Word) => vocabulary.find(word.stem) || (index.isLarge && leading.has(word));
  const asked = spelt.every(isVague) ? spelt : spelt.filter((word) => !isVague(word) || mustStay(word));
  const weighed = asked.map((word, at) => {
    const { stem, text, sentiment } = word;
    let left = BLAND.has(text) ? LEFT_OF.judgement : 1;
    if (namesProduct(word)) left *= LEFT_OF.productName;
    if (hasRole('facet', text) || (sentiment === 0 && isFacet(asked[at - 1]?.stem, stem, index)))
      left *= LEFT_OF.facet;
    const rarity = index.rarity(stem);
    return {
      word,
      rarity,
      isTelling: left === 1,
      weight: left * vectors.weight(stem) * Math.min(MOST_RARITY, rarity),
    };
  });

  const total = weighed.reduce((sum, { weight }) => sum + weight, 0);
  const weightiest = Math.max(...weighed.map(({ weight }) => weight));
  const rarest = Math.max(...weighed.map(({ rarity, isTelling }) => (isTelling ? rarity : 0)));
  const isMultilingual = index.foreignSentences >= LEAST_FOREIGN_SHARE * index.sentences;
  return weighed.map(({ word, rarity, isTelling, weight }, at) => {
    const expansion = expand(word.stem, index, vectors);
    for (const stem of isMultilingual ? aspectStems(asked, at) : []) expansion.set(stem, 1);
    let need: TopicWord['need'];
    if (isTelling && (!isVague(word) || rarity === rarest)) need = 'expected';
    if (isTelling && weight >= ESSENTIAL_SHARE * weightiest) need = 'essential';
    return { stem: word.stem, text: word.text, isTelling, weight: weight / total, need, expansion };
  });
}
