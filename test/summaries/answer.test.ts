import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ANSWER_METHODS, MOST_MATCHES } from '../../src/messages/summary.ts';
import { AnswerIndex } from '../../src/summaries/answer.ts';
import { readQuestion } from '../../src/summaries/question.ts';
import { Vocabulary } from '../../src/summaries/vocabulary.ts';
import {
  answerFrom,
  answerOf,
  anyHistory,
  isWordForWord,
  reviewsOf,
  tagged,
  textsOf,
  times,
  wordsIn,
} from './reviews.ts';

const PHONE = reviewsOf(
  'The [-battery] is terrible.',
  'It [-dies|battery] by noon.',
  'Lovely [+screen] and superb [+camera], but the [-battery] drains overnight.',
  'The [+battery] is excellent.',
  'Great [+battery], shame about the dim [-screen] and the tinny [-speaker].',
  'The [-case] cracked.',
  'Far too [-expensive|price].',
  'I love this [+phone|general].',
);
const reviewIds = (quotations) => quotations.map(({ reviewId }) => reviewId).sort();
const anyQuery = fc.constantFrom(
  'How is the battery?',
  'What do people dislike about the display?',
  'What do people like?',
  'Is the lid sturdy after a week?',
  'constructor __proto__',
  'Any complaints about this kettle?',
  '?',
);

describe.each(ANSWER_METHODS)('%s', (method) => {
  test('depends only on the current reviews', async () => {
    await fc.assert(
      fc.asyncProperty(anyHistory, anyQuery, async ({ steps, reviews }, query) => {
        const index = new AnswerIndex();
        for (const [change, review] of steps) index[change](review);
        const options = { words: 30, top: 100, method };
        expect(await answerFrom(index, query, options)).toEqual(await answerOf(reviews, query, options));
      }),
      { numRuns: 40 },
    );
  });

  test('quotes word for word, within its limits, without repeating itself', async () => {
    const limits = fc.record({ words: fc.integer({ min: 1, max: 80 }), top: fc.nat(20) });
    await fc.assert(
      fc.asyncProperty(anyHistory, anyQuery, limits, async ({ reviews }, query, { words, top }) => {
        const { sentences, matches, ...tally } = await answerOf(reviews, query, { words, top, method });
        for (const quotation of [...sentences, ...matches])
          expect(isWordForWord(quotation, reviews)).toBe(true);
        expect(wordsIn(sentences)).toBeLessThanOrEqual(words);
        expect(matches.length).toBeLessThanOrEqual(top);
        expect(new Set(textsOf(sentences)).size).toBe(sentences.length);
        expect(tally.positive + tally.negative).toBeLessThanOrEqual(tally.reviews);
      }),
      { numRuns: 40 },
    );
  });

  test('gives the complaints about the battery, implied ones too, and counts their reviews', async () => {
    const found = await answerOf(PHONE, 'What do people dislike about the battery?', { method });
    expect(found).toMatchObject({ reviews: 3, positive: 0, negative: 3 });
    expect(reviewIds(found.matches)).toEqual(['r0', 'r1', 'r2']);
    expect(textsOf(found.sentences)).toContain('It dies by noon.');
    expect(found.matches.every(({ polarity }) => polarity === 'negative')).toBe(true);
  });

  test.each([
    'How is the breakfast?',
    'Does this phone come with a parachute?',
    'Xyzzy plugh?',
    '電池',
    '???',
  ])('has no answer to "%s"', async (query) => {
    expect(await answerOf(PHONE, query, { method })).toMatchObject({
      reviews: 0,
      sentences: [],
      matches: [],
    });
  });
});

describe('a question', () => {
  test.each([
    ['What do people dislike about the lid?', 'negative', ['lid']],
    ["What don't people like about the lid?", 'negative', ['lid']],
    ['What do customers not like about the lid?', 'negative', ['lid']],
    ['What do people like least?', 'negative', []],
    ['What do pilots dislike about the lid?', 'negative', ['lid']],
    ['What do pilots say about the lid?', undefined, ['lid']],
    ['Any problems with delivery?', 'negative', ['delivery']],
    ['What do people like about the lid?', 'positive', ['lid']],
    ['What’s good about the lid?', 'positive', ['lid']],
    ['What is the lid like?', undefined, ['lid']],
    ['How do you like the lid?', undefined, ['lid']],
    ['Is the lid good?', undefined, ['lid', 'good']],
    ['Pros and cons of the lid', undefined, ['lid']],
  ])('"%s" asks for the side %s of %j', (query, side, topic) => {
    const question = readQuestion(query);
    expect([question.side, textsOf(question.words)]).toEqual([side, topic]);
  });

  test('with no side gets both, counted by their opinion on the topic alone', async () => {
    const found = await answerOf(PHONE, 'How is the battery?');
    expect(found).toMatchObject({ reviews: 5, positive: 2, negative: 3 });
    expect(new Set(found.sentences.map(({ polarity }) => polarity))).toEqual(
      new Set(['positive', 'negative']),
    );
  });

  test.each([
    ['How much does it cost?', 'r6'],
    ['How is the display?', 'r2'],
    ['Is the camrea any good?', 'r2'],
    ['What about durability?', 'r5'],
  ])('"%s" finds its topic under other words', async (query, id) => {
    expect(reviewIds((await answerOf(PHONE, query, { top: 2 })).matches)).toContain(id);
  });

  test("finds its topic through the analyzer's groups, as a user's taxonomy makes them", async () => {
    const reviews = reviewsOf('The [+zorb] is neat.', 'The [-quux] is loose.', 'The [+lid] is neat.');
    reviews[0].mentions[0].aspect = 'quux';
    expect(reviewIds((await answerOf(reviews, 'How is the zorb?')).matches)).toEqual(['r0', 'r1']);
  });

  test.each(['What do people dislike?', 'What are the complaints about this phone?'])(
    '"%s" gets every complaint',
    async (query) => {
      expect(reviewIds((await answerOf(PHONE, query)).matches)).toEqual(['r0', 'r1', 'r4', 'r5', 'r6']);
    },
  );

  test("about a battery is not answered with a hotel's charges", async () => {
    const hotel = reviewsOf('They added a [-charge] for parking.', ...times(400, 'The [+staff] were kind.'));
    expect((await answerOf(hotel, 'How is the battery?')).matches).toEqual([]);
  });

  test('for complaints has no answer where there is only praise', async () => {
    expect(await answerOf(PHONE, 'What is wrong with the camera?')).toMatchObject({
      reviews: 0,
      matches: [],
    });
  });

  test('for complaints takes a bare item under cons as one', async () => {
    const reviews = [
      tagged('a', ['Battery'], { field: 'cons' }),
      tagged('b', ['Battery'], { field: 'pros' }),
    ];
    expect(reviewIds((await answerOf(reviews, 'Complaints about the battery')).matches)).toEqual(['a']);
  });

  test('counts a review once, however often it makes its point', async () => {
    const reviews = [tagged('a', ['The [-lid] broke.', 'The [+lid] is pretty.', 'The [-lid] leaks.'])];
    expect(await answerOf(reviews, 'lid')).toMatchObject({ reviews: 1, positive: 0, negative: 1 });
  });
});

test('a big product counts every review, and has the same matches in any order of arrival', async () => {
  const reviews = reviewsOf(...times(3500, 'The [-lid] broke.'), ...times(1500, 'The [+lid] is sturdy.'));
  const found = await answerOf(reviews, 'How is the lid?', { top: 5000 });
  expect(found).toMatchObject({ reviews: 5000, positive: 1500, negative: 3500 });
  expect(found.matches).toHaveLength(MOST_MATCHES);
  expect(await answerOf(reviews.toReversed(), 'How is the lid?', { top: 5000 })).toEqual(found);
});

test('a related word in a remark on another aspect is no answer', async () => {
  const reviews = reviewsOf(
    'The [-battery] is terrible.',
    'It [-drains|general] within an hour.',
    'The [-strap] came loose and fell down a drain.',
  );
  const found = await answerOf(reviews, 'What do people dislike about the battery?', { aspects: [] });
  expect(found.reviews).toBe(2);
  expect(textsOf(found.sentences).join()).not.toContain('strap');
});

test('a question of several words counts only the reviews that say the telling one', async () => {
  const reviews = reviewsOf(
    'The [-food] arrived cold.',
    'Our [-food] was stone cold when it arrived.',
    ...times(6, 'Best [+food] [+delivery] service.'),
    ...times(150, 'The [+app] is simple.'),
  );
  const found = await answerOf(reviews, 'Does the food arrive cold?');
  expect(found).toMatchObject({ reviews: 2, positive: 0, negative: 2 });
  expect(textsOf(found.sentences).join()).not.toContain('Best');
});

test('one letter missing, doubled or swapped is forgiven, even where that makes another word', async () => {
  const reviews = ['battery', 'driver', 'food', 'price'].flatMap((term) =>
    times(6, `The [-${term}] is awful.`).map((sentence, at) => tagged(`${term}${at}`, [sentence])),
  );
  for (const [typed, meant] of Object.entries({
    batter: 'battery',
    batteryy: 'battery',
    abttery: 'battery',
    diver: 'driver',
    fod: 'food',
    rice: 'price',
    pirce: 'price',
  })) {
    expect(await answerOf(reviews, `How is the ${typed}?`), typed).toEqual(
      await answerOf(reviews, `How is the ${meant}?`),
    );
  }
});

test("the vocabulary's quick reading gives the terms that cutting a text into words does", () => {
  const piece = fc.constantFrom(
    'Lid',
    'lids',
    "don't",
    '’s',
    ' ',
    '-',
    '_',
    '.',
    '3',
    'É',
    '電池',
    '😀',
    "'",
    '\n',
  );
  const vocabulary = new Vocabulary();
  fc.assert(
    fc.property(fc.string({ unit: piece }), (text) => {
      const terms = [];
      vocabulary.read(`x${text}x`, 1, text.length + 1, 1, (term) => terms.push(term));
      expect(terms).toEqual(vocabulary.termsOf(text));
    }),
  );
});

test("a large product has no answer where a question's word is missing, or only brushed by chance", async () => {
  const reviews = reviewsOf(
    ...times(1500, 'The [+battery] is excellent.'),
    ...times(6, 'The engine [-mount] is damaged.'),
    ...times(6, 'The [-sofa] is lumpy.'),
    'The [-sound] is very bed.',
  );
  const countOf = async (query) => (await answerOf(reviews, query)).reviews;
  expect(await countOf('How is the engine mount?')).toBe(6);
  expect(await countOf('How is the couch?')).toBeGreaterThanOrEqual(6);
  expect(await countOf('How is the telescope mount?')).toBe(0);
  expect(await countOf('Is the mattress too firm?')).toBe(0);
});
