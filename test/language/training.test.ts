import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { loadAnalyzer } from '../../src/language/analyzer.ts';
import { resolveOptions } from '../../src/language/analyzer-options.ts';
import { fingerprintOf } from '../../src/language/fingerprint.ts';
import { readModel, writeModel } from '../../src/language/trained-model.ts';
import { Trainer } from '../../src/language/trainer.ts';
import { InputError } from '../../src/messages/errors.ts';
import { reviewWith, scratchFolder } from './analysis.ts';

async function trainOn(fields, copies = 20) {
  const trainer = new Trainer();
  for (let copy = 0; copy < copies; copy++) for (const each of fields) await trainer.add(reviewWith(each));
  const folder = scratchFolder();
  await writeModel(folder, trainer.fit());
  return folder;
}

async function opinionsOf(text, options) {
  const [{ mentions }] = await (await loadAnalyzer(options)).analyze([reviewWith({ text })]);
  return mentions
    .filter(({ kind }) => kind === 'aspect')
    .map(({ aspect, polarity }) => `${aspect} ${polarity}`);
}

describe('training', () => {
  it("learns a domain's aspects, its senses of opinion words and its synonyms from pros and cons", async () => {
    const model = await trainOn([
      { pros: 'Stiff keel. Great mainsail. Good lifejacket', cons: 'Soft rudder. Poor lavatory' },
      { pros: 'Good tarpaulin. Good tarpaulin', cons: 'Bad tarp' },
    ]);
    const text = 'A stiff keel. A soft rudder. A bad tarp. A good walrus.';
    expect(await opinionsOf(text, { analyzer: 'classic' })).toEqual([]);
    expect(await opinionsOf(text, { model })).toEqual([
      'keel positive',
      'rudder negative',
      'tarpaulin negative',
    ]);
    expect(fingerprintOf(await resolveOptions({ model }))).not.toBe(
      fingerprintOf(await resolveOptions({ analyzer: 'classic' })),
    );
  });

  it('learns from high and low ratings where there are no pros and cons', async () => {
    const model = await trainOn([
      { rating: 5, text: 'Great keel' },
      { rating: 1, text: 'Awful rudder' },
    ]);
    expect(await opinionsOf('A great rudder.', { model })).toEqual(['rudder positive']);
  });

  it('says how much it needs when one side is missing', async () => {
    await expect(trainOn([{ pros: 'Great keel' }])).rejects.toThrow(/needs 20 .* found 20 and 0/);
  });

  it.each([
    ['{"format":2}', /its format is 2, and this version reads 1/],
    ['{"format":1,"groups":[]}', /classic: /],
    ['{"form', /JSON/],
  ])('refuses the model %s', async (content, cause) => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'model.json'), content);
    await expect(readModel(folder)).rejects.toThrow(cause);
  });

  it('refuses a folder that holds no model', async () => {
    await expect(loadAnalyzer({ model: scratchFolder() })).rejects.toThrow(InputError);
  });
});
