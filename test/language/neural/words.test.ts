import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { gramsOf, keyOf, shapeOf, splitWords } from '../../../src/language/neural/words.ts';

// Written by: python -m training.neural.words test/language/neural/words.json
const fromTraining = JSON.parse(readFileSync(new URL('words.json', import.meta.url), 'utf8'));

test.each(Object.entries(fromTraining))('reads %j as training does', (text, expected) => {
  const described = splitWords(text).forms.map(
    (form) => `${form} ${keyOf(form)} ${shapeOf(form)} [${gramsOf(keyOf(form)).join(', ')}]`,
  );
  expect(described).toEqual(expected);
});

test('offsets count UTF-16 units of the untouched text', () => {
  expect(splitWords('😍  the lid’s')).toEqual({ forms: ['😍', 'the', 'lid', '’s'], starts: [0, 4, 8, 11] });
});
