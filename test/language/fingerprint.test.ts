import { appendFileSync, cpSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { fingerprintsOf } from '../../scripts/fingerprints.ts';
import { SHIPPED } from '../../src/language/fingerprint.ts';
import { scratchFolder } from './analysis.ts';

test('the shipped fingerprints are those of the code and models; if not, run `npm run fingerprints`', async () => {
  expect(SHIPPED).toEqual(await fingerprintsOf('.'));
});

test.each([
  ['src/language/sentences.ts', '// A remark.', []],
  ['src/language/sentences.ts', 'console.log(1);', ['neural', 'classic']],
  ['src/language/neural/decode.ts', 'console.log(1);', ['neural']],
  ['src/language/classic/tagger.ts', 'console.log(1);', ['classic']],
  ['src/language/trainer.ts', 'console.log(1);', []],
  ['models/words/headings.txt', '# A remark.', []],
  ['models/words/headings.txt', 'pros: upsides', ['neural', 'classic']],
  ['models/words/broad-topics.txt', 'anything: else', []],
  ['models/themes/vocabulary.txt', 'word', ['neural', 'encoder']],
])('adding to %s the line %j changes the fingerprints %j', async (file, line, expected) => {
  const root = scratchFolder();
  for (const folder of ['src/language', 'src/messages'])
    cpSync(folder, join(root, folder), { recursive: true });
  mkdirSync(join(root, 'models'));
  for (const name of readdirSync('models')) {
    const path = join('models', name);
    if (file.startsWith(path)) cpSync(path, join(root, path), { recursive: true });
    else symlinkSync(resolve(path), join(root, path));
  }
  const before = await fingerprintsOf(root);
  appendFileSync(join(root, file), `${line}\n`);
  const after = await fingerprintsOf(root);
  expect(Object.keys(after).filter((part) => after[part] !== before[part])).toEqual(expected);
});
