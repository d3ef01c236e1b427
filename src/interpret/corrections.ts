import { type Mention, type Opinions, textOf } from '../messages/opinions.ts';
import type { Correction } from '../messages/taxonomy.ts';
import type { LayeredRules } from './aspect-rules.ts';
import { sentenceAt } from './places.ts';

/**
 * A correction puts its own mention at its place, so it holds whether or not a later model tags those words. It
 * replaces what was found there, and the sentence's other mentions of the same aspect.
 */
export function corrected(
  review: Opinions,
  mentions: Mention[],
  correction: Correction,
  rules: LayeredRules,
): Mention[] {
  const sentence = sentenceAt(review, correction);
  if (sentence < 0) return mentions;
  const { field, polarity } = correction;
  const from = Math.max(correction.from, review.sentences[sentence].from);
  const to = Math.min(correction.to, review.sentences[sentence].to);
  const wrong = mentions.filter((each) => each.sentence === sentence && each.from < to && from < each.to);
  const kept = mentions.filter(
    (each) => each.sentence !== sentence || !wrong.some(({ aspect }) => aspect === each.aspect),
  );
  const aspect = rules.onAspect(correction.aspect);
  if (aspect === null) return kept;
  const term = textOf(review, { field, from, to });
  const kind = wrong[0]?.kind === 'implicit' ? 'implicit' : 'aspect';
  return inReadingOrder([
    ...kept,
    { aspect, term, kind, field, from, to, polarity, confidence: 1, sentence },
  ]);
}

export function inReadingOrder(mentions: Mention[]): Mention[] {
  return mentions.sort((a, b) => a.sentence - b.sentence || a.from - b.from);
}
