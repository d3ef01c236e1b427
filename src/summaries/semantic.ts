/** The default way to answer: rank by meaning, then quote what is most typical of the best. */
import { type AnswerIndex, stemsOf } from './answer-index.ts';
import { compose } from './compose.ts';
import { phrases } from './phrases.ts';
import type { Match } from './search.ts';
import type { Topic } from './topic.ts';
import { likeness, type WordVectors } from './vectors.ts';

/** Log-odds that a sentence answers a question, fitted on the dev splits of OpoSum and SubjQA. */
const WEIGHTS = { coverage: 2.5, meaning: 2, company: 1.5, mention: 0.45, clarity: 0.3, lateness: -0.45 };
/** Of the answer that a person would write, in words. */
const TYPICAL_LENGTH = 20;

export interface Scored extends Match {
  score: number;
  /** The part of the score that says how near the topic it is. */
  nearness: number;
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
      const { words, mentions, clarity, at } = match.sentence;
      const { meaning, company } = likeness(asked, vectors.sum(stemsOf(words, mentions), weightOf));
      const aspects = mentions.flatMap(({ aspect, kind }) => (kind === 'general' ? [] : aspect));
      const mention = Math.sqrt(Math.max(0, ...aspects.map((aspect) => topic.closenessOfAspect(aspect))));
      const nearness =
        WEIGHTS.coverage * match.coverage +
        WEIGHTS.meaning * meaning +
        WEIGHTS.company * company +
        WEIGHTS.mention * mention;
      const score = nearness + WEIGHTS.clarity * clarity + WEIGHTS.lateness * Math.log1p(at);
      return { ...match, score, nearness };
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
    near.map((match, at) => ({ ...match, merit: odds[at] ** 0.25 * Math.sqrt(match.sentence.clarity) })),
    { words, complaintShare },
  );
}
