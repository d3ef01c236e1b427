import type { RankedAspect } from '../messages/ranking.ts';
import { compose } from './compose.ts';
import { phrases } from './phrases.ts';
import type { Sides } from './pool.ts';
import type { Sentence } from './sentence.ts';
import { T } from './tune.ts';

/** Importance counts in steps this coarse, so that the last digits of a fit do not change a summary. */
const IMPORTANCE_STEP = 0.05;

type Topics = Map<string, { positive: number; negative: number; neutral: number }>;

/** What it is worth to quote each side of each aspect: the aspect's weight, split as its opinions are. */
function topicsOf(aspects: readonly RankedAspect[], opinions: number): Topics {
  return new Map(
    aspects.map(({ id, importance, positive, negative }) => {
      const coarse = Math.floor(importance / IMPORTANCE_STEP) * IMPORTANCE_STEP;
      const each = Math.max(1 / (opinions || 1), coarse / (positive + negative || 1));
      return [id, { positive: positive * each, negative: negative * each, neutral: 0 }];
    }),
  );
}

/** The default summary: typical words, on the leading aspects, with praise and complaint in proportion. */
export function balanced(
  sample: Sentence[],
  leading: readonly Sides[],
  aspects: readonly RankedAspect[],
  words: number,
): Sentence[] {
  const complaints = aspects.reduce((sum, { negative }) => sum + negative, 0);
  const opinions = aspects.reduce((sum, { positive }) => sum + positive, complaints);
  const topics = topicsOf(
    leading.map(({ aspect }) => aspect),
    opinions,
  );
  const said = new Set<string>();
  const pool = new Set([
    ...sample,
    ...leading.flatMap(({ positive, negative }) => [...positive, ...negative]),
  ]);
  phrases.learn(sample, ({ clarity }) => clarity ** T.wpow, T.R);
  const chosen = compose(
    [...pool].map((sentence) => ({
      sentence,
      polarity: sentence.polarity,
      merit: sentence.clarity ** T.fpow,
    })),
    {
      words,
      complaintShare: complaints / (opinions || 1),
      worth({ mentions }, phraseWorth) {
        let cover = 0;
        let repeats = 0;
        mentions.forEach(({ aspect, polarity }, at) => {
          if (said.has(polarity + aspect)) repeats++;
          else if (mentions.findIndex((each) => each.aspect === aspect) === at) {
            cover += (topics.get(aspect)?.[polarity] ?? 0) ** (T.cpow ?? 1);
          }
        });
        return (
          (phraseWorth + 10 * T.cover * cover) * (repeats > 0 && repeats === mentions.length ? T.rep : 1)
        );
      },
      onChoice({ mentions }) {
        for (const { aspect, polarity } of mentions) said.add(polarity + aspect);
      },
    },
  );
  // The side that most people take comes first.
  const last = complaints * 2 > opinions ? 'positive' : 'negative';
  return chosen
    .sort((a, b) => Number(a.polarity === last) - Number(b.polarity === last))
    .map(({ sentence }) => sentence);
}
