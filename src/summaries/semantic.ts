/** The default way to answer: rank by meaning, then quote what is most typical of the best. */
import { languageAt } from '../messages/opinions.ts';
import { type AnswerIndex, stemsOf } from './answer-index.ts';
import { compose } from './compose.ts';
import { phrases } from './phrases.ts';
import type { Match } from './search.ts';
import type { Sentence } from './sentence.ts';
import type { Topic } from './topic.ts';
import { likeness, type WordVectors } from './vectors.ts';

/** Log-odds that a sentence answers a question, fitted on the dev splits of OpoSum and SubjQA. */
const WEIGHTS = {
  coverage: 2.15,
  meaning: 1,
  company: 1.2,
  opinionOnTopic: 0.75,
  judgedNearby: 0.6,
  // People say what matters to them early, and a short review says nothing else.
  logPlace: -0.25,
  logReviewLength: -0.4,
};
/** Of the answer that a person would write, in words. */
const TYPICAL_LENGTH = 20;
/** Low, since every candidate is on the topic. */
const FILLER = 0.05;

export interface Scored extends Match {
  score: number;
  /** The part of the score that says how near the topic it is. */
  nearness: number;
}

/** From 0 to 1: how close to the topic is the closest term that the sentence praises or complains of. */
function opinionOnTopic({ mentions, opinions, at }: Sentence, topic: Topic): number {
  const wording = languageAt(opinions, at) === 'en' ? 'term' : 'aspect';
  const stated = mentions.filter(({ polarity }) => polarity !== 'neutral');
  return Math.sqrt(Math.max(0, ...stated.map((mention) => topic.closenessOfName(mention[wording]))));
}

/** Whether a sentiment word stands just before or soon after one of the question's own words. */
function isJudgedNearby({ words }: Sentence, topic: Topic): boolean {
  return words.some(
    (word, at) =>
      topic.words.some(({ stem }) => stem === word.stem) &&
      words.slice(Math.max(0, at - 2), at + 5).some((other) => other.sentiment !== 0 && other !== word),
  );
}

export function rankByMeaning(
  matches: readonly Match[],
  topic: Topic,
  index: AnswerIndex,
  vectors: WordVectors,
): Scored[] {
  const weightOf = (stem: string) => vectors.weight(stem) * index.rarity(stem);
  const asked = vectors.sum(
    topic.words.map(({ stem }) => stem),
    weightOf,
  );
  return matches
    .map((match) => {
      const { words, mentions, opinions, at } = match.sentence;
      const { meaning, company } = likeness(asked, vectors.sum(stemsOf(words, mentions), weightOf));
      const nearness =
        WEIGHTS.coverage * match.coverage +
        WEIGHTS.meaning * meaning +
        WEIGHTS.company * company +
        WEIGHTS.opinionOnTopic * opinionOnTopic(match.sentence, topic);
      const score =
        nearness +
        WEIGHTS.judgedNearby * Number(isJudgedNearby(match.sentence, topic)) +
        WEIGHTS.logPlace * Math.log1p(at) +
        WEIGHTS.logReviewLength * Math.log(opinions.sentences.length);
      return { score, nearness, ...match };
    })
    .sort((a, b) => b.score - a.score);
}

/** Nearness counts only mildly here: the nearest sentences tend to repeat the question's words and add none. */
export function typicalAnswer(ranked: readonly Scored[], complaintShare: number, words: number): Match[] {
  const near = ranked.filter(({ sure }) => sure);
  const nearest = Math.max(...near.map(({ nearness }) => nearness));
  const odds = near.map(({ nearness }) => Math.exp(nearness - nearest));
  phrases.learn(
    near.map(({ sentence }) => sentence),
    ({ clarity }, at) => Math.sqrt(odds[at]) * clarity,
    TYPICAL_LENGTH,
  );
  return compose(
    near.map((match, at) => ({ merit: Math.sqrt(odds[at] * match.sentence.clarity), ...match })),
    { words, complaintShare, filler: FILLER },
  );
}
