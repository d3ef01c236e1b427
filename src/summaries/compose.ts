import type { Polarity } from '../messages/opinions.ts';
import { phrases } from './phrases.ts';
import { type Sentence, saysTheSame } from './sentence.ts';
import { T } from './tune.ts';

export interface Candidate {
  sentence: Sentence;
  polarity: Polarity;
  /** Multiplies the worth of its phrases. */
  merit: number;
}

export interface Brief {
  words: number;
  overhead?: number;
  stop?: number;
  /** Complaints' share of all opinions. */
  complaintShare: number;
  /** The worth of a sentence, given that of its phrases. It must never grow as sentences are chosen. */
  worth?: (sentence: Sentence, phraseWorth: number) => number;
  onChoice?: (sentence: Sentence) => void;
}

/**
 * Fills a length limit, each time with the sentence that says the most typical new things per word,
 * by what `phrases` last learned. Praise and complaint take turns so as to stay in proportion.
 */
export function compose<Each extends Candidate>(candidates: readonly Each[], brief: Brief): Each[] {
  const chosen: Each[] = [];
  // Scores only fall, so a stale one is a bound, and few need working out again.
  const bounds = candidates.map(() => Number.POSITIVE_INFINITY);
  let left = brief.words;
  let floor = 0;

  const bestOf = (allowed: (polarity: Polarity) => boolean): number => {
    let best = -1;
    let highest = floor;
    for (let at = 0; at < candidates.length; at++) {
      if (bounds[at] <= highest) continue;
      const { sentence, polarity, merit } = candidates[at];
      if (sentence.length > left || !allowed(polarity)) continue;
      const phraseWorth = phrases.worth(sentence);
      const worth = brief.worth?.(sentence, phraseWorth) ?? phraseWorth;
      bounds[at] = (merit * worth) / (sentence.length + (brief.overhead ?? T.overhead)) ** T.lenpow;
      if (bounds[at] <= highest) continue;
      if (chosen.some((each) => saysTheSame(each.sentence, sentence))) bounds[at] = 0;
      else [best, highest] = [at, bounds[at]];
    }
    return best;
  };

  const said = { positive: 0, negative: 0, neutral: 0 };
  for (;;) {
    const owed = brief.complaintShare * (said.positive + said.negative + 1) - said.negative;
    const complaintDue = owed > T.slack;
    let best = bestOf((polarity) => (polarity === 'negative') === complaintDue);
    // The other side may run one sentence ahead of its share.
    if (best < 0 && (complaintDue ? owed <= 1.5 : owed > 0)) best = bestOf(() => true);
    if (best < 0 && chosen.length === 0) best = bestOf(() => true);
    if (best < 0) return chosen;
    const candidate = candidates[best];
    if (chosen.length === 0) floor = bounds[best] * (brief.stop ?? T.stop);
    bounds[best] = 0;
    chosen.push(candidate);
    said[candidate.polarity]++;
    left -= candidate.sentence.length;
    phrases.say(candidate.sentence);
    brief.onChoice?.(candidate.sentence);
  }
}
