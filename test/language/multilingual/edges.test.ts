import { expect, test } from 'vitest';
import { onWholeWords } from '../../../src/language/multilingual/edges.ts';

test.each([
  ['このデータベースは遅い', ['ベース'], ['データベース']],
  ['寿司很好吃', ['寿', '司'], ['寿司']],
  ['电池很差', ['电池'], ['电池']],
  ['배터리는 최악', ['배터리'], ['배터리']],
])('in %s, tags on %j are on %j', (text, terms, expected) => {
  const tags = terms.map((term) => ({ from: text.indexOf(term), to: text.indexOf(term) + term.length }));
  expect(onWholeWords(tags, text).map(({ from, to }) => text.slice(from, to))).toEqual(expected);
});
