import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { analyzerFingerprint } from '../../src/language/analyzer-options.ts';
import { Grouper } from '../../src/language/grouping/grouper.ts';
import { loadTable } from '../../src/language/grouping/table.ts';
import { readTaxonomy } from '../../src/language/grouping/taxonomy.ts';
import { InputError } from '../../src/messages/errors.ts';
import { reviewWith, scratchFolder } from './analysis.ts';

const table = loadTable();

function fileOf(yaml) {
  const path = join(scratchFolder(), 'taxonomy.yaml');
  writeFileSync(path, yaml);
  return path;
}

async function groupWith(yaml) {
  return new Grouper(table, await readTaxonomy(fileOf(yaml), table)).forReview(reviewWith({}));
}

describe('a taxonomy', () => {
  it.each([
    [
      'merge: { Power: [battery, charger] }',
      { 'battery life': 'power', 'wall chargers': 'power', screen: 'screen' },
    ],
    ['merge: { visuals: [screen] }', { display: 'visuals', 'screen protector': 'screen protector' }],
    ['merge: { power: [battery] }', { 'battery charger': 'charger' }],
    ['split: [display]', { 'retina displays': 'display', 'display quality': 'display', screen: 'screen' }],
    ['split: [battery life]', { 'long battery life': 'battery life', battery: 'battery' }],
    ['rename: { price: value for money }', { cost: 'value for money' }],
    ['merge: { power: [battery] }\nrename: { power: energy }', { battery: 'energy' }],
    ['ignore: [delivery]', { shipping: undefined, 'delivery time': undefined }],
    ['ignore: [service]', { 'customer service': undefined, 'room service': 'room service' }],
    ['ignore: [delivery]\nsplit: [shipping]', { shipping: 'shipping', delivered: undefined }],
    ['merge: { __proto__: [lid], 5g: [no, 404] }', { lid: '__proto__', 404: '5g' }],
    ['# nothing yet\nmerge:\nignore:', { display: 'screen' }],
    ['', { display: 'screen' }],
  ])('applies %j', async (yaml, expected) => {
    const group = await groupWith(yaml);
    expect(Object.keys(expected).map((term) => group(term, 'aspect')?.aspect)).toEqual(
      Object.values(expected),
    );
  });

  it('makes an aspect of what would be general or no mention', async () => {
    const group = await groupWith('merge: { family use: [kids] }\nsplit: [app]');
    expect(group('kid', 'aspect')).toEqual({ aspect: 'family use', kind: 'aspect' });
    expect(group('app', 'general')).toEqual({ aspect: 'app', kind: 'aspect' });
  });

  it('holds for implied aspects', async () => {
    expect((await groupWith('rename: { price: cost }'))('price', 'implicit')).toEqual({
      aspect: 'cost',
      kind: 'implicit',
    });
  });

  it.each([
    ['merges: {}', /"merges" is no section/],
    ['- lid', /expected the sections merge, split, rename, ignore and themes/],
    ['merge: { screen: display }', /merge\.screen: expected a list of terms/],
    ['merge: [screen]', /merge: expected lines such as/],
    ['ignore: ["?"]', /ignore\.0: a term needs a letter/],
    ['merge: { a: [lid], b: [lids] }', /"lids" is both part of "a" and part of "b"/],
    ['split: [lid]\nignore: [lid]', /"lid" is both part of "lid" and ignored/],
    ['ignore: [lid\nsplit: [', /line \d/],
  ])('says what is wrong with %j', async (yaml, cause) => {
    const reading = readTaxonomy(fileOf(yaml), table);
    await expect(reading).rejects.toThrow(InputError);
    await expect(reading).rejects.toThrow(cause);
  });

  it('names a missing file', async () => {
    await expect(readTaxonomy('absent.yaml', table)).rejects.toThrow(/absent\.yaml.*no such file/);
  });

  it('changes the fingerprint by its rules, not by its comments or its path', async () => {
    const [plain, commented, other] = await Promise.all(
      ['ignore: [lid]', '# note\nignore: [lid]', 'split: [lid]'].map((yaml) =>
        analyzerFingerprint({ taxonomy: fileOf(yaml) }),
      ),
    );
    expect(commented).toBe(plain);
    expect(other).not.toBe(plain);
  });
});
