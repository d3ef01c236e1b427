import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { loadInterpretation } from '../../../src/interpret/alone.ts';
import { loadAnalyzer } from '../../../src/language/analyzer.ts';
import { readModel } from '../../../src/language/multilingual/model.ts';
import { clausesOf } from '../../../src/language/themes/clause.ts';
import { VECTOR_SIZE, writeUnit } from '../../../src/language/themes/vector.ts';
import { reviewWith, scratchFolder } from '../analysis.ts';

vi.mock('../../../src/language/multilingual/model.ts', { spy: true });

const analyzer = await loadAnalyzer();
const analyze = async (text, fields = {}, by = analyzer) =>
  (await by.analyze([reviewWith({ text, ...fields })]))[0];
const opinionsIn = ({ mentions }) =>
  mentions.filter(({ kind }) => kind !== 'general').map(({ aspect, polarity }) => `${aspect} ${polarity}`);

describe('"The screen is beautiful, but the battery is terrible"', () => {
  it.each(
    Object.entries({
      ar: 'الشاشة جميلة، لكن البطارية سيئة جدا.',
      da: 'Skærmen er flot, men batteriet er elendigt.',
      de: 'Der Bildschirm ist wunderschön, aber der Akku ist furchtbar.',
      es: 'La pantalla es preciosa, pero la batería es malísima.',
      fr: "L'écran est magnifique, mais la batterie est nulle.",
      hi: 'स्क्रीन बहुत सुंदर है, लेकिन बैटरी बहुत खराब है।',
      hr: 'Zaslon je prekrasan, ali baterija je užasna.',
      id: 'Layarnya indah, tapi baterainya jelek sekali.',
      it: 'Lo schermo è bellissimo, ma la batteria è pessima.',
      ja: '画面はきれいですが、バッテリーはひどいです。',
      ko: '화면은 예쁘지만 배터리는 최악입니다.',
      nl: 'Het scherm is prachtig, maar de batterij is waardeloos.',
      pt: 'A tela é linda, mas a bateria é péssima.',
      ru: 'Экран прекрасный, но батарея ужасная.',
      sk: 'Obrazovka je nádherná, ale batéria je hrozná.',
      sv: 'Skärmen är jättefin, men batteriet är uselt.',
      th: 'หน้าจอสวยมาก แต่แบตเตอรี่แย่มาก',
      tr: 'Ekran çok güzel ama batarya berbat.',
      vi: 'Màn hình rất đẹp, nhưng pin thì quá tệ.',
      zh: '屏幕很漂亮，但是电池太差了。',
    }),
  )('counts toward the English aspects in %s', async (language, text) => {
    const analysis = await analyze(text);
    expect(analysis.language).toBe(language);
    expect(opinionsIn(analysis)).toEqual(['screen positive', 'battery negative']);
  });
});

it('gives a spelling that two languages share the meaning that it has in each', async () => {
  expect(opinionsIn(await analyze('El pan estaba buenísimo y muy fresco.'))).toContain('bread positive');
  expect(opinionsIn(await analyze('De pan is van heel goede kwaliteit.'))).toContain('pan positive');
  expect(opinionsIn(await analyze('Das Bad war leider sehr klein.'))).toContain('bathroom negative');
});

it('reads each half of a review in two languages, and marks the one that is not its own', async () => {
  const analysis = await analyze('I really love the screen of this one. Leider ist der Akku sehr schlecht.');
  expect(opinionsIn(analysis)).toEqual(['screen positive', 'battery negative']);
  expect([analysis.language, ...analysis.sentences.map(({ language }) => language)]).toEqual([
    'en',
    undefined,
    'de',
  ]);
});

it('judges a review by its mentions', async () => {
  expect((await analyze('El servicio es horrible.')).verdict).toBe('negative');
  expect((await analyze('El servicio es excelente.')).verdict).toBe('positive');
});

it('follows a taxonomy, whether that lists the English term or the foreign one', async () => {
  const taxonomy = join(scratchFolder(), 'taxonomy.yaml');
  writeFileSync(taxonomy, 'merge: { power: [battery], looks: [Bildschirm] }');
  const text = 'Der Bildschirm ist wunderschön, aber der Akku ist furchtbar.';
  const interpret = await loadInterpretation(taxonomy);
  expect(opinionsIn(interpret({ ...reviewWith({ text }), ...(await analyze(text)) }))).toEqual([
    'looks positive',
    'power negative',
  ]);
});

it("takes the product's own name for the whole of it", async () => {
  const { mentions } = await analyze('Der Brio ist wirklich hervorragend.', { productName: 'Brio Kettle' });
  expect(new Set(mentions.map(({ kind }) => kind))).toEqual(new Set(['general']));
});

it('puts a problem nearer to the same one in English than to another', async () => {
  const vectorOf = async (text) => {
    const unit = new Float32Array(VECTOR_SIZE);
    writeUnit(clausesOf(await analyze(text))[0].vector, unit);
    return unit;
  };
  const english = await Promise.all(
    [
      'The battery drains within a few hours.',
      'The parcel arrived two weeks late.',
      'I cannot log in to my account.',
    ].map(vectorOf),
  );
  const foreign = [
    'Der Akku ist nach wenigen Stunden leer.',
    'El paquete llegó con dos semanas de retraso.',
    '我无法登录我的账号。',
  ];
  for (const [index, text] of foreign.entries()) {
    const own = await vectorOf(text);
    const cosines = english.map((other) => other.reduce((sum, value, at) => sum + value * own[at], 0));
    expect(cosines.indexOf(Math.max(...cosines))).toBe(index);
  }
});

it('loads its model only when another language arrives, and then once', async () => {
  readModel.mockClear();
  const fresh = await loadAnalyzer();
  for (const text of ['The lid is great.', 'gud fone awsm batry']) await analyze(text, {}, fresh);
  expect(readModel).not.toHaveBeenCalled();
  for (const text of ['Der Deckel ist kaputt.', '盖子坏了']) await analyze(text, {}, fresh);
  expect(readModel).toHaveBeenCalledOnce();
});

it('is no part of the classic analyzer, which sets other languages aside', async () => {
  const classic = await loadAnalyzer({ analyzer: 'classic' });
  expect(await analyze('Der Akku ist sehr schlecht.', {}, classic)).toMatchObject({
    language: 'de',
    foreign: true,
    mentions: [],
  });
});
