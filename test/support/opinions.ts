import fc from 'fast-check';

export const ASPECTS = ['battery', 'screen', 'price', 'lid', 'service'];
const WORDS = { positive: 'excellent', negative: 'terrible', neutral: 'grey' };

/** A review with one plain sentence per opinion: `reviewOf('r1', { lid: 'negative' }, { rating: 2 })`. */
export function reviewOf(id, stances, fields = {}) {
  const text = Object.entries(stances)
    .map(([aspect, polarity]) => `The ${aspect} is ${WORDS[polarity]}.`)
    .join(' ');
  return { type: 'review', productId: 'kettle', id, text: text || 'It came on a Monday.', ...fields };
}

/** Reads exactly the sentences that `reviewOf` writes, so that a test of later stages knows its mentions. */
export const plainAnalyzer = {
  batchesInFlight: 3,
  async analyze(reviews) {
    return reviews.map(({ text = '' }) => {
      const matches = [...text.matchAll(/The (\w+) is (\w+)\./g)];
      return {
        verdict: 'neutral',
        sentences: matches.map(({ index, 0: all }) => ({
          field: 'text',
          from: index,
          to: index + all.length,
        })),
        mentions: matches.map(({ index, 1: term, 2: word }, sentence) => ({
          aspect: term,
          term,
          kind: 'aspect',
          field: 'text',
          from: index + 4,
          to: index + 4 + term.length,
          polarity: Object.keys(WORDS).find((polarity) => WORDS[polarity] === word),
          confidence: 1,
          sentence,
        })),
      };
    });
  },
};

export const anyStances = fc.dictionary(
  fc.constantFrom(...ASPECTS),
  fc.constantFrom('positive', 'negative', 'neutral'),
  { maxKeys: 3 },
);

/** Midnight, some days into 2026. */
export const dayTime = (day) => new Date(Date.UTC(2026, 0, 1 + day)).toISOString().replace('.000Z', 'Z');
