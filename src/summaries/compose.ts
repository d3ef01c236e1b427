import type { Polarity } from '../messages/opinions.ts';
import { phrases } from './phrases.ts';
import { Said } from './said.ts';
import type { Sentence } from './sentence.ts';

export interface Candidate {
  sentence: Sentence;
  polarity: Polarity;
  /** Multiplies its worth. */
  merit: number;
}

export interface Brief<Each> {
  words: number;
  /** Complaints' share of all opinions. */
  complaintShare: number;
  /** The text ends early sooner than take a sentence that scores this share of the first. */
  filler: number;
  /** A candidate's worth, given that of its phrases. It must never grow as sentences are chosen. */
  worth?: (candidate: Each, phraseWorth: number) => number;
  onChoice?: (candidate: Each) => void;
}

/** A sentence costs its words and this many more, or two-word sentences would always win. */
export const OVERHEAD = 2;

/**
 * Fills a length limit, each time with the sentence that says the most typical new things per word,
 * by what `phrases` last learned. Praise and complaint take turns so as to stay in proportion.
 */
export function compose<Each extends Candidate>(candidates: readonly Each[], brief: Brief<Each>): Each[] {
  const chosen: Each[] = [];
  const said = new Said();
  let left = brief.words;
  let floor = 0;

  const scoreOf = (candidate: Each) => {
    const phraseWorth = phrases.worth(candidate.sentence);
    const worth = brief.worth?.(candidate, phraseWorth) ?? phraseWorth;
    return (candidate.merit * worth) / (candidate.sentence.length + OVERHEAD);
  };
  // Scores only fall, so a stale one is a bound: with the best first, few need working out again.
  const queue = candidates.map((candidate) => ({ candidate, bound: scoreOf(candidate) }));
  queue.sort((a, b) => b.bound - a.bound);

  const bestOf = (complaint?: boolean) => {
    let best: (typeof queue)[number] | undefined;
    for (const entry of queue) {
      const { sentence, polarity } = entry.candidate;
      const toBeat = best?.bound ?? floor;
      if (entry.bound <= toBeat || sentence.length > left) continue;
      if (complaint !== undefined && complaint !== (polarity === 'negative')) continue;
      entry.bound = scoreOf(entry.candidate);
      if (entry.bound <= toBeat) continue;
      if (said.isRepeatedBy(sentence, polarity)) entry.bound = 0;
      else best = entry;
    }
    return best;
  };

  const counts = { positive: 0, negative: 0, neutral: 0 };
  for (;;) {
    // The complaints that the text would be short of if its next sentence were praise.
    const owed = brief.complaintShare * (counts.positive + counts.negative + 1) - counts.negative;
    const complaintDue = owed > 0.5;
    // Where the side that is due has nothing left, the other may run a sentence ahead of its share.
    const mayRunAhead = chosen.length === 0 || Math.abs(owed - 0.5) <= 1;
    const best = bestOf(complaintDue) ?? (mayRunAhead ? bestOf() : undefined);
    if (!best) return chosen;
    const { sentence, polarity } = best.candidate;
    if (chosen.length === 0) floor = best.bound * brief.filler;
    chosen.push(best.candidate);
    counts[polarity]++;
    left -= sentence.length;
    said.add(sentence, polarity);
    phrases.say(sentence);
    brief.onChoice?.(best.candidate);
  }
}
