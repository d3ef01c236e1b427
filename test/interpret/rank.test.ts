import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readTagged } from '../../src/cli/tagged-input.ts';
import { scratchFolder } from '../support/command.ts';
import { annotated, times } from './reviews.ts';

test("rank regroups the analyzer's lines by the whole product, keeps another tagger's, and counts each once", async () => {
  const lines = [
    ...['shop', 'forum'].map((source) => annotated('Little [-room]', { id: 'a', source })),
    { productId: 'p', id: 'b', mentions: [{ aspect: 'room', polarity: 'negative' }] },
    ...times(2, 'The engine and the brakes are fine'),
  ];
  const file = join(scratchFolder(), 'opinions.jsonl');
  writeFileSync(file, lines.map((line) => JSON.stringify(line)).join('\n'));
  const [{ reviews }] = await readTagged([file]);
  expect(reviews.map(({ stances }) => stances[0]?.aspect ?? '').sort()).toEqual([
    '',
    '',
    'room',
    'space',
    'space',
  ]);
});
