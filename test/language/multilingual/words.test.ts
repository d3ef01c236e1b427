import { expect, test } from 'vitest';
import { readModel } from '../../../src/language/multilingual/model.ts';
import answers from './words.json' with { type: 'json' };

const { vocabulary } = await readModel();

// `python3 -m training.multilingual.words test/language/multilingual/words.json` renews the answers.
test.each(Object.entries(answers))('%j has the words and pieces that training gives it', (text, expected) => {
  const { forms, starts, ends } = vocabulary.split(text);
  expect(forms.map((form) => `${form} [${vocabulary.rowsOf(form).join(', ')}]`)).toEqual(expected);
  expect(forms.map((_, at) => text.slice(starts[at], ends[at]))).toEqual(
    forms.map((form) => form.replace(/^▁(?=.)/u, '')),
  );
});
