import { expect, test } from 'vitest';
import { loadAnalyzer } from '../../src/language/analyzer.ts';
import { answerOf, summaryOf, tagged, textsOf } from './reviews.ts';

const german = (id, sentence) => tagged(id, [sentence], { language: 'de' });
const BATTERY = german('de1', 'Der [-Akku|battery] ist nach zwei Stunden leer.');
const DELIVERY = german('de2', 'Die [+Lieferung|delivery] kam schon am nächsten Tag.');

test.each([
  ['What do people say about the battery?', 'de1'],
  ['How is the battery life?', 'de1'],
  ['Is the shipping good?', 'de2'],
])('%j finds a German quotation by its aspect', async (question, reviewId) => {
  const { sentences } = await answerOf([BATTERY, DELIVERY], question);
  expect(sentences).toMatchObject([{ reviewId, language: 'de' }]);
});

test('a question that names no aspect finds what says the same in another language, and nothing else', async () => {
  const reviews = [
    'No consigo verificar mi identidad.',
    'Die Karte kam erst nach drei Wochen an.',
    'La grafica è molto bella.',
  ].map((text, id) => ({ productId: 'bank', id: `r${id}`, text }));
  const analyses = await (await loadAnalyzer()).analyze(reviews);
  const opinions = reviews.map((review, at) => ({ ...review, ...analyses[at] }));
  const quoted = async (question) => textsOf((await answerOf(opinions, question)).sentences);
  expect(await quoted('Is identity verification hard?')).toEqual([reviews[0].text]);
  expect(await quoted('Is the pool heated?')).toEqual([]);
});

test('a summary quotes English where there is a choice, and another language where there is none', () => {
  const reviews = [BATTERY, german('de3', 'Der [-Akku|battery] ist schnell leer.'), DELIVERY];
  const { aspects } = summaryOf([...reviews, tagged('en', ['The [-battery] is flat by noon.'])]);
  expect(textsOf(aspects.map(({ praise, complaint }) => praise ?? complaint))).toEqual([
    'The battery is flat by noon.',
    'Die Lieferung kam schon am nächsten Tag.',
  ]);
});

test('a length limit counts the words of text that has no spaces', () => {
  const review = tagged('zh', ['这个[-电池|battery]用了不到两个小时就完全没有电了，非常失望。'], {
    language: 'zh',
  });
  expect(summaryOf([review], { words: 5 }).sentences).toEqual([]);
  expect(summaryOf([review], { words: 30 }).sentences).toHaveLength(1);
});
