/** The default way to answer: rank by meaning, then quote what is most typical of the best. */
import { type AnswerIndex, stemsOf } from './answer-index.ts';
import { compose } from './compose.ts';
import { phrases } from './phrases.ts';
import type { Match } from './search.ts';
import type { Topic } from './topic.ts';
import { T } from './tune.ts';
import { likeness, type WordVectors } from './vectors.ts';

/** Log-odds that a sentence answers a question, fitted on the dev splits of OpoSum and SubjQA. */
export const WEIGHTS = {
  coverage: 2.55,
  meaning: 1.95,
  company: 1.5,
  mention: 0.43,
  clarity: 0.32,
  lateness: -0.43,
};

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
      const mention = Math.sqrt(Math.max(0, ...mentions.map((each) => topic.closenessOf(each))));
      const nearness = T.wcov * match.coverage + T.wm * meaning + T.wc * company + T.wment * mention;
      const score = nearness + T.wcl * clarity + T.wpos * Math.log1p(at) + T.wlen * Math.log1p(words.length);
      return { ...match, score, nearness };
    })
    .sort((a, b) => b.score - a.score);
}

export function typicalAnswer(ranked: readonly Scored[], complaintShare: number, words: number): Match[] {
  const nearest = Math.max(...ranked.map(({ nearness }) => nearness));
  const near = ranked.filter(({ sure, nearness }) => sure || nearness > nearest - T.band);
  const odds = near.map(({ nearness }) => Math.exp(nearness - nearest));
  phrases.learn(
    near.map(({ sentence }) => sentence),
    ({ clarity }, at) => odds[at] ** T.aw * clarity ** T.acw,
    T.aR,
  );
  return compose(
    near.map((match, at) => ({ ...match, merit: odds[at] ** T.am * match.sentence.clarity ** T.acm })),
    { words, complaintShare, overhead: T.aover, stop: T.astop },
  );
}
