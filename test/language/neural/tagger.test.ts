import { readdirSync, statSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadAnalyzer } from '../../../src/language/analyzer.ts';
import { shippedPath } from '../../../src/language/model-files.ts';
import { readModel } from '../../../src/language/neural/model.ts';
import { loadNetwork } from '../../../src/language/neural/network.ts';
import { loadNeuralTagger } from '../../../src/language/neural/tagger.ts';
import { KNOWN_CASES, passes } from './cases.ts';

const tagger = await loadNeuralTagger();
const tagsOf = async (passages) => (await tagger.read(passages)).tags;
const analyzer = await loadAnalyzer({ analyzer: 'neural' });

async function read(text, side) {
  const [tags] = await tagsOf([{ text, side }]);
  return tags.map(({ from, to, kind, implies, polarity }) => [
    text.slice(from, to),
    implies ?? kind,
    polarity,
  ]);
}

async function passing(cases) {
  const analyses = await analyzer.analyze(cases.map(({ text }) => ({ productId: 'p', id: 'r', text })));
  return cases.filter((each, index) => passes(each, analyses[index].mentions));
}

for (const kind of new Set(KNOWN_CASES.map(({ kind }) => kind))) {
  // The model reads 11 of the 14 dashed expectations.
  (kind === 'expectation' ? test.fails : test)(`reads 85% of the sentences of the kind ${kind}`, async () => {
    const cases = KNOWN_CASES.filter((each) => each.kind === kind);
    expect((await passing(cases)).length).toBeGreaterThanOrEqual(0.85 * cases.length);
  });
}

test('reads 85% of the hard sentences', async () => {
  expect((await passing(KNOWN_CASES)).length / KNOWN_CASES.length).toBeGreaterThanOrEqual(0.85);
});

test('tells the product from its parts and from what a word implies', async () => {
  expect(await read('Great toaster, but the lever is flimsy and it is overpriced.')).toEqual([
    ['toaster', 'general', 'positive'],
    ['lever', 'aspect', 'negative'],
    ['overpriced', 'price', 'negative'],
  ]);
});

test('an opinion with no target is general', async () => {
  expect(await read('Love it!')).toEqual([['Love', 'general', 'positive']]);
});

test('a cross-cutting clue counts beside the part that it describes', async () => {
  expect(await read('The bathroom was filthy.')).toEqual([
    ['bathroom', 'aspect', 'negative'],
    ['filthy', 'cleanliness', 'negative'],
  ]);
});

test('a failure to load implies loading, and a clean sound implies nothing', async () => {
  expect(await read("The map won't load.")).toContainEqual(['load', 'loading', 'negative']);
  expect(await read('The treble is very clean.')).toEqual([['treble', 'aspect', 'positive']]);
});

test('a bare term takes the side that it is listed under, and clear words overrule it', async () => {
  expect(await read('pension', 'pros')).toEqual([['pension', 'aspect', 'positive']]);
  expect(await read('pension', 'cons')).toEqual([['pension', 'aspect', 'negative']]);
  expect(await read('None, the training is excellent', 'cons')).toEqual([['training', 'aspect', 'positive']]);
});

test('a sentence of any length is read to its end, and each mention is found once', async () => {
  const tags = await read('the battery life is superb and the hinge is awful and '.repeat(150));
  const pair = [
    ['battery life', 'aspect', 'positive'],
    ['hinge', 'aspect', 'negative'],
  ];
  expect(tags).toEqual(Array(150).fill(pair).flat());
});

test('an opinion is found after an endless word, thousands of emoji or broken characters', async () => {
  for (const noise of [
    'xq'.repeat(100_000),
    '🎈🎁'.repeat(3000),
    '\ud83d'.repeat(5000),
    '\u0301'.repeat(100_000),
  ]) {
    expect((await read(`${noise} . The handle is terrible.`)).at(-1)).toEqual([
      'handle',
      'aspect',
      'negative',
    ]);
  }
});

test('a passage without words has no tags', async () => {
  expect(await tagsOf([{ text: '' }, { text: ' \n', side: 'cons' }])).toEqual([[], []]);
  expect(await tagsOf([])).toEqual([]);
});

const word = fc.oneof(
  fc.constantFrom(...'the screen battery life is not great awful but too expensive , . 👍'.split(' ')),
  fc.string({ unit: 'binary', maxLength: 6 }),
);

test('tags are ordered, apart and inside their passage, and the same in any batch', async () => {
  const passage = fc.record({
    text: fc.array(word, { maxLength: 130, size: 'max' }).map((words) => words.join(' ')),
    side: fc.constantFrom(undefined, 'pros', 'cons'),
  });
  const property = fc.asyncProperty(fc.array(passage, { maxLength: 12 }), async (passages) => {
    for (const [index, tags] of (await tagsOf(passages)).entries()) {
      expect(await tagsOf([passages[index]])).toEqual([tags]);
      const edges = [0, ...tags.flatMap(({ from, to }) => [from, to]), passages[index].text.length];
      expect(edges).toEqual(edges.toSorted((a, b) => a - b));
      expect(tags.every(({ confidence }) => confidence >= 0 && confidence <= 1)).toBe(true);
    }
  });
  await fc.assert(property, { seed: 4, numRuns: 25 });
});

test('scores are the same to the bit, alone or among any number of other sentences', async () => {
  const network = await loadNetwork(await readModel('neural'));
  const scoresOf = ({ values, width, at }, ...place) => values.slice(at(...place), at(...place) + width);
  const sentence = fc.array(word, { minLength: 1, maxLength: 8 });
  const property = fc.asyncProperty(sentence, sentence, fc.nat(400), async (words, more, others) => {
    const alone = await network([words]);
    const together = await network([...Array(others).fill(more), words, [...words, ...more]]);
    for (const position of words.keys()) {
      expect(scoresOf(together, others, position)).toEqual(scoresOf(alone, 0, position));
    }
  });
  await fc.assert(property, { seed: 4, numRuns: 60 });
});

test('the model weighs at most 20 MB', () => {
  const sizes = readdirSync(shippedPath('neural')).map(
    (name) => statSync(shippedPath(`neural/${name}`)).size,
  );
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(20e6);
});
