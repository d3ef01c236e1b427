import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { loadInterpretation } from '../../src/interpret/alone.ts';
import { readTaxonomy } from '../../src/interpret/taxonomy-file.ts';
import { InputError } from '../../src/messages/errors.ts';
import { scratchFolder } from '../language/analysis.ts';
import { annotated } from './reviews.ts';

function fileOf(yaml) {
  const path = join(scratchFolder(), 'taxonomy.yaml');
  writeFileSync(path, yaml);
  return path;
}

async function groupWith(yaml) {
  const interpret = await loadInterpretation(fileOf(yaml));
  return (term, kind) => {
    const [mention] = interpret(
      annotated(`[-${{ aspect: '', general: '!', implicit: '~' }[kind]}${term}]`),
    ).mentions;
    return mention && { aspect: mention.aspect, kind: mention.kind };
  };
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
    const reading = readTaxonomy(fileOf(yaml));
    await expect(reading).rejects.toThrow(InputError);
    await expect(reading).rejects.toThrow(cause);
  });

  it('names a missing file', async () => {
    await expect(readTaxonomy('absent.yaml')).rejects.toThrow(/absent\.yaml.*no such file/);
  });
});
