import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { informativeness } from '../../src/baselines/informative.ts';
import { SUMMARIZERS } from '../../src/messages/summary.ts';
import { readSentence } from '../../src/summaries/sentence.ts';
import { SummaryIndex, summarize } from '../../src/summaries/summarize.ts';
import {
  anyHistory,
  filled,
  isWordForWord,
  rankingOf,
  reviewsOf,
  summaryOf,
  tagged,
  textsOf,
  times,
  wordsIn,
} from './reviews.ts';

const withImportance = (ranking, importanceOf) => ({
  ...ranking,
  aspects: ranking.aspects.map((aspect) => ({ ...aspect, importance: importanceOf(aspect) })),
});

describe.each(SUMMARIZERS)('%s', (summarizer) => {
  test('depends only on the current reviews, whatever was added, removed and summarised before', () => {
    fc.assert(
      fc.property(anyHistory, ({ steps, reviews }) => {
        const ranking = rankingOf(reviews);
        const index = new SummaryIndex();
        const options = { words: 40, summarizer };
        steps.forEach(([change, review], at) => {
          index[change](review);
          if (at % 7 === 0) summarize(index, ranking, options);
        });
        expect(summarize(index, ranking, options)).toEqual(summaryOf(reviews, options, ranking));
      }),
      { numRuns: 40 },
    );
  });

  test('quotes word for word, fits its length and never repeats a sentence', () => {
    fc.assert(
      fc.property(anyHistory, fc.integer({ min: 1, max: 120 }), ({ reviews }, words) => {
        const { sentences, aspects } = summaryOf(reviews, { words, summarizer });
        const typical = aspects.flatMap(({ praise, complaint }) => [praise, complaint].filter(Boolean));
        for (const quotation of [...sentences, ...typical])
          expect(isWordForWord(quotation, reviews)).toBe(true);
        expect(wordsIn(sentences)).toBeLessThanOrEqual(words);
        expect(new Set(textsOf(sentences)).size).toBe(sentences.length);
      }),
      { numRuns: 40 },
    );
  });

  test('is empty for a product with ratings and no words', () => {
    expect(summaryOf([tagged('r', [], { rating: 4 })], { summarizer })).toEqual({
      sentences: [],
      aspects: [],
    });
  });
});

describe('the default summary', () => {
  const PARTS = ['lid', 'handle', 'spout', 'cord', 'base', 'filter', 'switch', 'lamp', 'gauge', 'hinge'];
  const mixed = (complaining) =>
    reviewsOf(
      ...PARTS.flatMap((part) => [
        ...times(10 - complaining, `The [+${part}] is excellent.`),
        ...times(complaining, `The [-${part}] is terrible.`),
      ]),
    );

  test.each([0, 2, 5, 8, 10])(
    'complains in %i of ten sentences where that many reviews in ten do',
    (share) => {
      const { sentences } = summaryOf(mixed(share), { words: 40 });
      expect(sentences).toHaveLength(10);
      expect(sentences.filter(({ polarity }) => polarity === 'negative')).toHaveLength(share);
    },
  );

  test('shows the common complaint and not the rare one', () => {
    const reviews = reviewsOf(
      ...times(20, 'The [+handle] is excellent.'),
      ...times(20, 'The [+spout] pours neatly.'),
      ...times(15, 'The [-lid] cracked within days.'),
      'The [-cord] is terrible.',
    );
    expect(textsOf(summaryOf(reviews).sentences).sort()).toEqual([
      'The handle is excellent.',
      'The lid cracked within days.',
      'The spout pours neatly.',
    ]);
  });

  test('makes each point once', () => {
    const reviews = reviewsOf('The [+lid] is great.', 'Excellent [+lid], truly.', 'The [+lid] seals well.');
    expect(summaryOf(reviews).sentences).toHaveLength(1);
  });

  test.each([
    'However, the [-lid] is flimsy.',
    'He said the [-lid] is flimsy.',
    'Why is the [-lid] flimsy?',
    'THE [-LID] IS FLIMSY.',
  ])('prefers a sentence that stands alone to "%s"', (leaning) => {
    const { sentences } = summaryOf(reviewsOf(leaning, leaning, 'The [-lid] feels rather flimsy.'));
    expect(textsOf(sentences)).toEqual(['The lid feels rather flimsy.']);
  });

  test('puts an important aspect before one that is only talked about', () => {
    const reviews = reviewsOf(
      ...times(12, 'The [+box] is excellent.'),
      ...times(8, 'The [+lid] is excellent.'),
    );
    const ranking = withImportance(rankingOf(reviews), ({ id }) => (id === 'lid' ? 0.92 : 0.08));
    expect(summaryOf(reviews, { words: 4 }, ranking).sentences[0].aspects).toEqual(['lid']);
  });

  test('is unmoved by the last digits of importance, and by the order that they give', () => {
    const reviews = mixed(3);
    const ranking = rankingOf(reviews);
    const [a, b] = [1, -1].map((sign) =>
      withImportance(ranking, ({ id }) => 0.11 + sign * 1e-5 * PARTS.indexOf(id)),
    );
    b.aspects.reverse();
    expect(summaryOf(reviews, { words: 20 }, a)).toEqual(summaryOf(reviews, { words: 20 }, b));
  });

  test('has something to say where no review names an aspect', () => {
    const reviews = reviewsOf(...times(5, '[-Useless|general]!'), 'It came on Monday.');
    expect(summaryOf(reviews).sentences[0].text).toBe('Useless!');
  });

  test('does not quote a review in another language', () => {
    expect(summaryOf([tagged('r', ['Der Deckel ist kaputt.'], { foreign: true })]).sentences).toEqual([]);
  });
});

describe("an aspect's typical praise and complaint", () => {
  test('are what most reviews say, with their opinion on that aspect', () => {
    const reviews = reviewsOf(
      'The [-lid] smells of rubber.',
      'The [-lid] broke in a week.',
      'The [-lid] broke in a month.',
      'The [-lid] broke quickly.',
      'Lovely [+lid], awful [-cord], awful [-base].',
    );
    const { praise, complaint } = summaryOf(reviews).aspects.find(({ id }) => id === 'lid');
    expect(complaint.text).toMatch(/broke/);
    expect(praise).toMatchObject({ reviewId: 'r4', polarity: 'positive' });
  });

  test('are found however rare in a big product, and go when their review goes', () => {
    const reviews = reviewsOf(...times(8000, 'The [+lid] is excellent.'));
    const index = filled(new SummaryIndex(), reviews);
    const options = { words: 100, summarizer: 'balanced' };
    for (const id of ['a', 'b', 'c', 'd']) {
      const rare = tagged(id, ['The [-lid] broke.']);
      const ranking = rankingOf([...reviews, rare]);
      index.add(rare);
      expect(summarize(index, ranking, options).aspects[0].complaint.reviewId).toBe(id);
      index.remove(rare);
      expect(JSON.stringify(summarize(index, ranking, options))).not.toContain('broke');
    }
  });
});

test('a big product has the same summary in any order of arrival', () => {
  const reviews = reviewsOf(
    ...Array.from({ length: 5000 }, (_, at) => `The [${'++-'[at % 3]}part${at % 17}] lasted ${at} days.`),
  );
  const ranking = rankingOf(reviews);
  expect(summaryOf(reviews.toReversed(), {}, ranking)).toEqual(summaryOf(reviews, {}, ranking));
});

describe("the paper's summarizers", () => {
  test('score a sentence by its aspects, its subjectivity and its consistency with the rating', () => {
    const sentences = [
      tagged('a', ['The [+lid] is excellent and sturdy.'], { rating: 5 }),
      tagged('b', ['The [-cord] is terrible.'], { rating: 5 }),
      tagged('c', ['It came on Monday.'], { rating: 5 }),
    ].map((review) => readSentence(review, 0));
    // Aspects 4, 1, 0. Subjectivity 2, 1, 0. Consistency 0, -4, -1.
    const expected = [1, 0.5 * 0.25 + 0.5 * 0.6 * 0.5, 0.5 * 0.4 * 0.75];
    const weights = new Map(Object.entries({ lid: 4, cord: 1 }));
    expect(informativeness(sentences, weights)).toEqual(expected.map((each) => expect.closeTo(each, 9)));
  });

  test.each([
    ['SR', 'box'],
    ['GB', 'box'],
    ['SR_AR', 'lid'],
    ['GB_AR', 'lid'],
  ])('%s leads with the %s, where the box is frequent and the lid important', (summarizer, aspect) => {
    const reviews = reviewsOf(...times(6, 'The [+box] is excellent.'), ...times(3, 'The [+lid] is superb.'));
    const ranking = withImportance(rankingOf(reviews), ({ id }) => (id === 'lid' ? 0.9 : 0.1));
    expect(summaryOf(reviews, { summarizer }, ranking).sentences[0].aspects).toEqual([aspect]);
  });

  test('mark down a sentence that is like a chosen one', () => {
    const reviews = reviewsOf(
      'The [+lid] is excellent and sturdy.',
      'The [+lid] is excellent, sturdy, wide.',
      'The [+cord] is nice to coil.',
      'It came on Monday.',
    );
    const { sentences } = summaryOf(reviews, { summarizer: 'SR', words: 12 });
    expect(sentences.flatMap(({ aspects }) => aspects)).toEqual(['lid', 'cord']);
  });
});
