import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { loadAnalyzer } from '../../src/language/analyzer.ts';
import { UsageError } from '../../src/messages/errors.ts';
import { Analysis, textOf } from '../../src/messages/opinions.ts';
import { reviewWith } from './analysis.ts';

const word = fc.oneof(
  fc.constantFrom(
    'the',
    'this',
    'battery',
    'screen',
    'monitor',
    'is',
    'not',
    'great',
    'awful',
    'overpriced',
    'muy bueno',
    '电池很差',
    'แบตดี',
    '좋아요',
    '(Translated by Google)',
  ),
  fc.constantFrom('.', ',', '\n', 'Cons:', '😍', '\ud83d', '__proto__', 'constructor', 'toString', 'İ', 'ﬁt'),
  fc.string({ unit: 'binary', maxLength: 4 }),
);
const text = fc.array(word, { maxLength: 25, size: 'max' }).map((words) => words.join(' '));
const reviews = fc.array(
  fc
    .record({ text, title: text, pros: text, productName: word, category: word }, { requiredKeys: ['text'] })
    .map(reviewWith),
  { maxLength: 5 },
);

describe.each(['neural', 'classic'])('the analyzer %s', async (name) => {
  const analyzer = await loadAnalyzer({ analyzer: name });

  it('gives a review the same analysis in any batch, with every term at its span', async () => {
    await fc.assert(
      fc.asyncProperty(reviews, async (batch) => {
        const together = await analyzer.analyze(batch);
        for (const [index, review] of [...batch.entries()].reverse()) {
          const [alone] = await analyzer.analyze([review]);
          expect(Analysis.parse(alone)).toEqual(together[index]);
          for (const mention of alone.mentions) {
            const sentence = alone.sentences[mention.sentence];
            expect(textOf(review, mention)).toBe(mention.term);
            expect(
              sentence.field === mention.field && sentence.from <= mention.from && mention.to <= sentence.to,
            ).toBe(true);
            expect(mention.aspect).toMatch(/^\S(?:.*\S)?$/);
          }
        }
      }),
    );
  });

  it('marks a review in a language that is not read, and finds nothing in it', async () => {
    expect(
      await analyzer.analyze([reviewWith({ text: 'Monitor jest bardzo dobry, ale kabel jest okropny.' })]),
    ).toEqual([
      {
        verdict: 'neutral',
        language: 'pl',
        foreign: true,
        sentences: [],
        mentions: [],
        analyzer: expect.any(String),
      },
    ]);
  });

  it.each(['😀', '.', 'x', 'a.', '\ud83d', '__proto__ '])(
    'finds an opinion after 30,000 characters of %j',
    async (unit) => {
      const text = `${unit.repeat(30_000 / unit.length)}\nThe battery is terrible and I hate it.`;
      const [{ mentions }] = await analyzer.analyze([reviewWith({ text })]);
      expect(mentions).toContainEqual(expect.objectContaining({ aspect: 'battery', polarity: 'negative' }));
    },
  );
});

it('lists the analyzers when given an unknown one', async () => {
  await expect(loadAnalyzer({ analyzer: 'bert' })).rejects.toThrow(UsageError);
});
