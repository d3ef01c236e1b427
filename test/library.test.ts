import { execFile, spawn } from 'node:child_process';
import { promisify } from 'node:util';
import { from, lastValueFrom, map, Subject, toArray } from 'rxjs';
import { expect, onTestFinished, test, vi } from 'vitest';
import {
  analyze,
  judgeSentiment,
  rankOpinions,
  splitSentences,
  tagAspects,
  tagReviews,
  UsageError,
} from '../src/index.ts';
import { AnalyzerPool } from '../src/pipeline/analyzer-pool.ts';
import { startService } from './server/service.ts';
import { eventually } from './support/command.ts';
import { plainAnalyzer, reviewOf } from './support/opinions.ts';

const runExample = async (name) =>
  (await promisify(execFile)(process.execPath, [`examples/${name}.js`])).stdout;

test('the example of analyze counts the complaints and answers with them', async () => {
  expect(await runExample('analyze')).toMatch(/lid: 0 for, 2 against[\s\S]*The lid broke in a week\./);
});

test('the example of the operators ranks each product, and ends', async () => {
  expect(await runExample('operators')).toBe('kettle: lid\ntoaster: price\n');
});

test("the example of a program's own stage leaves a sentence out", async () => {
  expect(await runExample('own-stage')).toBe('lid\n');
});

test('the three language stages in a row give what tagReviews gives', async () => {
  const reviews = from([
    {
      productId: 'kettle',
      id: 'a',
      pros: 'Low price',
      text: 'My husband hates it. Der Deckel ist leider sehr schlecht.',
    },
    { productId: 'kettle', id: 'a', deleted: true },
    { productId: 'kettle', id: 'b', text: 'Monitor jest bardzo dobry, ale kabel jest okropny.' },
  ]);
  const run = (...stages) =>
    lastValueFrom(
      reviews.pipe(
        ...stages,
        map(({ stamp: _, ...message }) => message),
        toArray(),
      ),
    );
  const together = await run(tagReviews());
  expect(together.map(({ type }) => type)).toEqual(['opinions', 'marker', 'opinions']);
  expect(await run(splitSentences(), tagAspects(), judgeSentiment())).toEqual(together);
});

test('a mention that a stage adds is judged and ranked, and a review that it breaks is a dead letter', async () => {
  const own = map((review) => ({
    ...review,
    mentions: [
      {
        aspect: 'model k2',
        term: 'K2',
        kind: 'aspect',
        field: 'text',
        from: 0,
        to: 2,
        confidence: 1,
        sentence: review.id === 'a' ? 0 : 7,
      },
    ],
  }));
  const reviews = from(
    ['a', 'b'].map((id) => ({ productId: 'kettle', id, text: 'K2 is awful, a waste of money.' })),
  );
  const [letter, ranking] = await lastValueFrom(
    reviews.pipe(splitSentences(), tagAspects(), own, judgeSentiment(), rankOpinions(), toArray()),
  );
  expect(letter).toMatchObject({ type: 'dead-letter', origin: 'review b' });
  expect(ranking.aspects).toMatchObject([{ id: 'model k2', negative: 1 }]);
});

test('the example of subscribe follows a server', async () => {
  const { url, post } = await startService();
  const child = spawn(process.execPath, ['examples/subscribe.js', url]);
  onTestFinished(() => child.kill());
  let output = '';
  child.stdout.on('data', (text) => {
    output += text;
  });
  await post(reviewOf('r', { lid: 'negative' }));
  await eventually(() => expect(output).toBe('["kettle",1,"lid"]\n'));
});

test('identical reviews in an array count as in a file, and a bad one is named', async () => {
  const same = { productId: 'kettle', rating: 5, text: 'Love it!' };
  const { products, rejected } = await analyze([same, { productId: 'kettle', rating: 11 }, same]);
  expect(products[0].ranking.reviews).toBe(2);
  expect(rejected).toEqual([{ index: 1, cause: expect.stringMatching('outside the scale') }]);
  await expect(analyze([same], { window: '90d' })).rejects.toThrow(UsageError);
});

test('a bad review passes through the operators as a dead letter', async () => {
  const reviews = from([{ productId: 'kettle' }, { productId: 'kettle', rating: 4 }]);
  const messages = await lastValueFrom(reviews.pipe(tagReviews(), rankOpinions(), toArray()));
  expect(messages.map(({ type }) => type)).toEqual(['dead-letter', 'ranking', 'themes', 'summary']);
});

test("a nameless product's own name is no aspect, though a feature's name and a capitalised aspect are", async () => {
  const reviews = Array.from({ length: 100 }, (_, id) => ({
    productId: 'h-17',
    rating: 5,
    text:
      id < 30
        ? 'We loved the Marram Dune. We thought the Swimming Pool was great.'
        : id < 36
          ? 'The coffee was good and the Zephyr Grill was excellent.'
          : 'The staff were friendly.',
  }));
  const ids = (await analyze(reviews)).products[0].ranking.aspects.map(({ id }) => id);
  expect(ids).toEqual(expect.arrayContaining(['staff', 'pool', 'grill']));
  expect(ids).not.toContain('dune');
});

test('a number of threads that makes no sense is refused', async () => {
  for (const threads of [0, -1, 1.5, Number.NaN]) {
    await expect(analyze([], { threads })).rejects.toThrow(UsageError);
  }
});

test('queries need no options, and what they give is the caller’s to change', async () => {
  const review = { productId: 'kettle', rating: 1, text: 'The lid is terrible.', createdAt: '2026-05-06' };
  const { queries } = await analyze([review]);
  expect((await queries.answer('kettle', 'How is the lid?')).sentences).toMatchObject([
    { text: review.text },
  ]);
  expect((await queries.trends('kettle')).items).toMatchObject([
    { period: 'week', start: '2026-05-04T00:00:00Z' },
  ]);

  (await queries.mentions('kettle', 'lid')).items[0].ratingScale.max = 10;
  expect((await queries.mentions('kettle', 'lid')).items[0].ratingScale).toEqual({ min: 1, max: 5 });
  expect((await analyze([{ ...review, rating: 9 }])).rejected).toHaveLength(1);
});

test('an item that JSON cannot hold does not end the stream', async () => {
  const reviews = from([undefined, { productId: 'kettle', rating: 4, votes: 1n }]);
  const messages = await lastValueFrom(reviews.pipe(tagReviews(), toArray()));
  expect(messages).toMatchObject([{ type: 'dead-letter' }, { type: 'opinions', rating: 4 }]);
});

test('opinions that the caller changes after passing them on are ranked as they were', async () => {
  const tagged = await lastValueFrom(from([reviewOf('r', { lid: 'negative' })]).pipe(tagReviews()));
  const { text } = tagged;
  const input = new Subject();
  const published = lastValueFrom(input.pipe(rankOpinions(), toArray()));
  input.next(tagged);
  tagged.text = 'x'.repeat(text.length);
  input.complete();
  expect((await published).find(({ type }) => type === 'summary').sentences).toMatchObject([{ text }]);
});

test('analyze lists, by their place, the reviews that the gate, the analyzer or the ledger refuses', async () => {
  const failing = vi.spyOn(AnalyzerPool.prototype, 'analyze').mockImplementation(async (reviews) => {
    if (reviews.some(({ id }) => id === 'unreadable')) throw new Error('out of memory');
    return plainAnalyzer.analyze(reviews);
  });
  onTestFinished(() => failing.mockRestore());
  const shared = (source) => reviewOf('r', {}, { source });
  const reviews = [{}, shared('north'), shared('south'), shared(), reviewOf('unreadable', {})];
  const { products, rejected } = await analyze(reviews);
  expect(products[0].ranking.reviews).toBe(2);
  expect(rejected).toEqual([
    { index: 0, cause: expect.stringMatching('productId') },
    { index: 3, cause: expect.stringMatching('"north" and "south"') },
    { index: 4, cause: expect.stringMatching('out of memory') },
  ]);
});
