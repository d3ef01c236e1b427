import { expect, test } from 'vitest';
import { readLines } from '../../src/language/model-files.ts';
import { clausesOf, packClauses } from '../../src/language/themes/clause.ts';
import { encode } from '../../src/language/themes/encoder.ts';
import { cosineOf } from '../../src/language/themes/vector.ts';
import { wordsOf } from '../../src/summaries/words.ts';
import { meanOf, unpackVector } from '../../src/themes/directions.ts';
import { STOCK_NAMES_FILE, topicStemsOf } from '../../src/themes/stock-names.ts';
import { figuresOf, plantedOpinions, plantedVector, trackerOf } from './planted.ts';

const vectorFor = async (text) => meanOf((await encode([text]))[0].map(({ vector }) => vector));

/** One review for each text, all of one vector, so that only their words decide the name. */
function reviewsSaying(texts, vector = plantedVector('matter'), prefix = 'r') {
  return texts.map((text, index) => {
    const review = plantedOpinions(`${prefix}${index}`, ['matter fails']);
    const clause = { ...clausesOf(review)[0], to: text.length, naming: -3, vector };
    const sentences = [{ field: 'text', from: 0, to: text.length }];
    return { ...review, text, sentences, clauses: packClauses([clause], 0) };
  });
}

const nameFor = (texts, vector) => figuresOf(trackerOf(reviewsSaying(texts, vector))).themes[0].name;

test.for([
  [
    'leans on other words',
    ['they lost the parcel again', 'depot lost the parcel with'],
    'courier lost the parcel',
  ],
  ['is a bare label', ['parcel delivery times', 'parcel delivery times'], 'parcel delivery is slow'],
  ['is misspelled', ['enjine stalls at lights', 'engine stalls at ligts'], 'engine stalls at lights'],
])('a clause that %s is passed over', ([, others, name]) => {
  expect(nameFor([...others, name])).toBe(name);
});

test('a name loses what opens and closes its clause', () => {
  expect(nameFor(Array(3).fill('Cons--of course the lid cracks in the cold, though!'))).toBe(
    'lid cracks in the cold',
  );
});

test('a word has the capitals that most clauses give it', () => {
  const others = ['I never got the HDMI port to work', 'we could not get the HDMI port to do it'];
  expect(nameFor(['the loose HDMI Port fails', ...others])).toBe('loose HDMI port fails');
});

test('a smaller theme does not repeat the name of a larger one in other words', () => {
  const larger = reviewsSaying(Array(5).fill('bad work life balance'));
  const texts = [...Array(3).fill('poor work-life balance'), 'work is too heavy for one person'];
  const { themes } = figuresOf(trackerOf([...larger, ...reviewsSaying(texts, plantedVector('load'), 's')]));
  expect(themes.map(({ name }) => name)).toEqual(['bad work life balance', texts[3]]);
});

test('a stock name serves rambling clauses only for as long as they have its words', async () => {
  const vector = await vectorFor('poor gas mileage');
  const rambling = ['I was told of the gas mileage before', 'we put in gas and get what mileage'];
  const others = [
    'it drinks like nothing I have had',
    'I am forever at the pump with it',
    'we fill it daily',
  ];
  expect(nameFor([...rambling, ...others], vector)).toBe('poor gas mileage');
  expect(others).toContain(nameFor(others, vector));
});

test("the stock names have the shipped encoder's vectors, and each stands under one of its stems", async () => {
  for (const line of readLines(STOCK_NAMES_FILE).filter((_, index) => index % 100 === 0)) {
    const [key, name, packed] = line.split('\t');
    expect(topicStemsOf(wordsOf(name))).toContain(key.split(' ')[1]);
    expect(cosineOf(unpackVector(packed), await vectorFor(name))).toBeGreaterThan(0.97);
  }
});
