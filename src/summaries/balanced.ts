import type { Polarity } from '../messages/opinions.ts';
import type { RankedAspect } from '../messages/ranking.ts';
import { compose } from './compose.ts';
import { phrases } from './phrases.ts';
import { Points } from './points.ts';
import type { Sides } from './pool.ts';
import type { Sentence } from './sentence.ts';

/** The length, in words, of the summary that a person would write. */
const TYPICAL_LENGTH = 75;
/** What a point that held all the praise, or all the complaints, would be worth, in phrases. */
const POINT_WORTH = 7;
const FILLER = 0.2;

/** By the ranking's counts or, where reviews name no aspect ("Useless!"), by the sample's sentences. */
function complaintShareOf({ totals: { positive, negative } }: Points, sample: readonly Sentence[]): number {
  if (positive + negative > 0) return negative / (positive + negative);
  const sided = sample.filter(({ polarity }) => polarity !== 'neutral');
  return sided.filter(({ polarity }) => polarity === 'negative').length / (sided.length || 1);
}

/** The default summary: typical words, on the leading aspects, with praise and complaint in proportion. */
export function balanced(
  sample: readonly Sentence[],
  leading: readonly Sides[],
  aspects: readonly RankedAspect[],
  words: number,
): Sentence[] {
  const points = new Points(aspects);
  const complaintShare = complaintShareOf(points, sample);
  const pool = new Set(sample);
  for (const { positive, negative } of leading) for (const each of [...positive, ...negative]) pool.add(each);
  const candidates = [...pool].map((sentence) => ({
    sentence,
    polarity: sentence.polarity,
    merit: Math.sqrt(sentence.clarity),
    makes: points.madeBy(sentence),
  }));

  phrases.learn(sample, ({ clarity }) => clarity, TYPICAL_LENGTH);
  const chosen = compose(candidates, {
    words,
    complaintShare,
    filler: FILLER,
    worth({ makes }, phraseWorth) {
      if (makes.length > 0 && makes.every(({ closed }) => closed)) return 0;
      return makes.reduce((sum, { share, closed }) => sum + (closed ? 0 : POINT_WORTH * share), phraseWorth);
    },
    onChoice({ makes }) {
      for (const point of makes) point.closed = true;
    },
  });
  // The side that most people take comes first.
  const order: Polarity[] =
    complaintShare > 0.5 ? ['negative', 'positive', 'neutral'] : ['positive', 'negative', 'neutral'];
  return order.flatMap((side) =>
    chosen.flatMap(({ sentence, polarity }) => (polarity === side ? sentence : [])),
  );
}
