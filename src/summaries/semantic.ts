/** The default way to answer: rank by meaning, then quote what is most typical of the best. */
import { languageAt } from '../messages/opinions.ts';
import { type AnswerIndex, stemsOf } from './answer-index.ts';
import { compose } from './compose.ts';
import { matterOf } from './matter.ts';
import { phrases } from './phrases.ts';
import type { Match } from './search.ts';
import type { Sentence } from './sentence.ts';
import type { Topic } from './topic.ts';
import { likeness, type WordVectors } from './vectors.ts';
import { wordList, wordsOf } from './words.ts';

/** Log-odds that a sentence answers a question, fitted on the dev splits of OpoSum and SubjQA. */
const WEIGHTS = {
  coverage: 1.45,
  meaning: 0.55,
  company: 0.7,
  sameMatter: 1.9,
  termOnTopic: 0.7,
  hasOpinion: 0.4,
  judgedNearby: 0.4,
  isSubject: 0.35,
  // People say what matters to them early, and a short review says nothing else.
  earlyInSentence: 0.55,
  logPlace: -0.23,
  logEarlierMatches: -0.55,
  logReviewLength: -0.35,
};
const LINKING = wordList('linking');
/** Of the answer that a person would write, in words. */
const TYPICAL_LENGTH = 20;
/** Low, since every candidate is on the topic. */
const FILLER = 0.02;
/** How much the rest of a score counts in an answer, which falls beyond so many candidates. */
const SCORE = { say: 0.7, whollyUpTo: 8 };

export interface Scored extends Match {
  score: number;
  /** The part of the score that says how near the topic it is. */
  nearness: number;
}

/** From 0 to 1: how close to the topic are the words of the sentence's closest term. */
function termOnTopic({ mentions, opinions, at }: Sentence, topic: Topic): number {
  const isEnglish = languageAt(opinions, at) === 'en';
  const closeness = mentions.map(({ kind, term, aspect }) => {
    if (!isEnglish) return topic.closenessOfName(aspect);
    const words = kind === 'implicit' ? [] : wordsOf(term).filter(({ content }) => content);
    return words.reduce((sum, { stem }) => sum + topic.closeness(stem) / words.length, 0);
  });
  return Math.max(0, ...closeness);
}

/** How the question's own words stand in a sentence: early, before "is", or near a sentiment word. */
function standing({ words }: Sentence, topic: Topic): number {
  const places = [...words.keys()].filter((at) => topic.words.some(({ stem }) => stem === words[at].stem));
  if (places.length === 0) return 0;
  const isJudged = (at: number) =>
    words.slice(Math.max(0, at - 2), at + 5).some((other) => other.sentiment !== 0 && other !== words[at]);
  return (
    WEIGHTS.earlyInSentence / (1 + places[0] / 3) +
    WEIGHTS.isSubject * Number(places.some((at) => LINKING.has(words[at + 1]?.text))) +
    WEIGHTS.judgedNearby * Number(places.some(isJudged))
  );
}

export async function rankByMeaning(
  matches: readonly Match[],
  topic: Topic,
  index: AnswerIndex,
  vectors: WordVectors,
): Promise<Scored[]> {
  const sameMatter = matches.some(({ sentence }) => sentence.opinions.clauses)
    ? await matterOf(topic)
    : undefined;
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
        WEIGHTS.termOnTopic * termOnTopic(match.sentence, topic);
      const score =
        nearness +
        WEIGHTS.sameMatter * (sameMatter?.(opinions)[at] ?? 0) +
        standing(match.sentence, topic) +
        WEIGHTS.hasOpinion * Number(mentions.some(({ polarity }) => polarity !== 'neutral')) +
        WEIGHTS.logEarlierMatches * Math.log1p(match.earlier) +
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
  // Few sentences show little of what is typical, so there the rest of their scores has a say.
  const say = SCORE.say * Math.min(1, SCORE.whollyUpTo / near.length);
  const meritOf = ({ score, nearness, sentence }: Scored, at: number) =>
    Math.sqrt(odds[at] * sentence.clarity) * Math.exp(say * (score - nearness));
  return compose(
    near.map((match, at) => ({ merit: meritOf(match, at), ...match })),
    { words, complaintShare, filler: FILLER },
  );
}
