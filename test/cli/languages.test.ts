import { expect, test } from 'vitest';
import { padEnd, shorten, table, wrap } from '../../src/cli/render/layout.ts';
import { renderQuotation } from '../../src/cli/render/quotation.ts';
import { startService } from '../server/service.ts';
import { eventually, jsonLines, jsonLinesFile, runCommand } from '../support/command.ts';
import { reviewOf } from '../support/opinions.ts';

const REVIEWS = [
  { rating: 5, text: 'The battery is great.' },
  { rating: 4, text: 'I love the screen.' },
  { rating: 1, text: 'Der Akku ist leider sehr schlecht.' },
  { rating: 2, text: 'Top', language: 'de-CH' },
  { rating: 3, text: 'Aplikacja ciągle się zawiesza', language: 'polish' },
].map((fields, id) => ({ productId: 'phone', id: `r${id}`, ...fields }));

test('each review has its given or detected language, and `rank --where` keeps one', async () => {
  const { stdout: input } = await runCommand(['tag', jsonLinesFile(REVIEWS), '--json']);
  expect(jsonLines(input).map(({ language }) => language)).toEqual(['en', 'en', 'de', 'de', 'pl']);
  const german = await runCommand(['rank', '-', '--where', 'language=de', '--json'], { input });
  expect(jsonLines(german.stdout)).toMatchObject([{ reviews: 2, meanRating: 1.5 }]);
  const polish = await runCommand(['rank', '-', '--where', 'language=pl'], { input });
  expect(polish.stdout).toContain('1 review, 1 in a language that is not read');
  const wrong = await runCommand(['rank', '-', '--where', 'language=German'], { input });
  expect(wrong).toMatchObject({ code: 2, stderr: expect.stringContaining('language=de') });
});

test('`compare --by language` takes the two commonest', async () => {
  const { stdout } = await runCommand(['compare', jsonLinesFile(REVIEWS), '--by', 'language', '--json']);
  expect(jsonLines(stdout)).toMatchObject([
    {
      a: { slice: { where: 'language=de' } },
      b: { slice: { where: 'language=en' } },
      meanRating: { a: 1.5, b: 4.5 },
    },
  ]);
});

test('the server lists languages, and slices rankings and quotations by one', async () => {
  const { post, request } = await startService();
  await post([
    reviewOf('a', { lid: 'negative' }, { language: 'de' }),
    reviewOf('b', { lid: 'positive' }, { language: 'fr' }),
    reviewOf('c', { lid: 'positive' }, { language: 'fr' }),
  ]);
  const read = (path) => request(`/v1/products/kettle/${path}`);
  await eventually(async () => expect((await read('ranking')).body.reviews).toBe(3));
  expect((await read('facets')).body.languages).toEqual([
    { name: 'fr', reviews: 2 },
    { name: 'de', reviews: 1 },
  ]);
  expect((await read('ranking?where=language=fr')).body.reviews).toBe(2);
  expect((await read('aspects/lid/mentions?where=language=de')).body.items).toMatchObject([
    { reviewId: 'a', language: 'de' },
  ]);
  expect((await read('ranking?where=language=red')).status).toBe(400);
});

test('columns line up by cells: two for a Chinese character, and none for a Thai vowel sign', () => {
  const rows = [
    ['电池', '1'],
    ['ดี', '2'],
    ['lid', '3'],
  ];
  expect(table(['', ''], rows, 'lr').split('\n').slice(1)).toEqual(['  电池  1', '  ดี     2', '  lid   3']);
  expect(padEnd(shorten('电池续航时间', 6), 6)).toBe('电池… ');
});

test('each consonant of a Hindi conjunct takes a cell, as wcwidth has it', () => {
  expect(padEnd('स्क्रीन', 6)).toBe('स्क्रीन ');
});

test('text with no spaces is wrapped too', () => {
  const lines = wrap('好'.repeat(120), '').split('\n');
  expect(lines.join('')).toBe('好'.repeat(120));
  expect(Math.max(...lines.map(({ length }) => length))).toBeLessThanOrEqual(55);
});

test('a quotation names its language, and right-to-left words leave what follows them in place', () => {
  expect(renderQuotation({ text: 'سيئ', polarity: 'negative', language: 'ar' })).toContain(
    '“\u200eسيئ\u200e” (Arabic)',
  );
});
