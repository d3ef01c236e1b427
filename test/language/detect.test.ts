import { describe, expect, it } from 'vitest';
import { OTHER_LANGUAGES } from '../../src/language/detect.ts';
import { readableOf } from '../../src/language/readable.ts';
import { textOf } from '../../src/messages/opinions.ts';
import { reviewWith } from './analysis.ts';

/** The review's language, then each sentence that is read, as its offsets give it, with its own language. */
async function read(text, { others = OTHER_LANGUAGES, ...fields } = {}) {
  const review = reviewWith({ text, ...fields });
  const { language, sentences } = await readableOf(review, others);
  return [language, sentences?.map((each) => `${each.language ?? 'en'}: ${textOf(review, each)}`)];
}

describe('detection', () => {
  it.each([
    ['es', 'La batería dura muy poco y la pantalla se ve mal.'],
    ['es', 'Muy bueno'],
    ['es', 'No funciona'],
    ['fr', 'Très bon produit, livraison rapide'],
    ['de', 'Der Akku hält leider nur zwei Stunden.'],
    ['nl', 'Hotel was prima, maar het ontbijt viel tegen.'],
    ['it', 'Ottimo prodotto'],
    ['it', 'Non riesco ad accedere al mio account.'],
    ['pt', 'Não gostei, trava toda hora'],
    ['pt', 'Bom'],
    ['da', 'Leveringen tog alt for lang tid, og pakken var gået i stykker.'],
    ['sv', 'Leveransen tog alldeles för lång tid och paketet var trasigt.'],
    ['hr', 'Dostava je kasnila tjedan dana i nitko se nije javio.'],
    ['sk', 'Doručenie meškalo týždeň a nikto sa mi neozval.'],
    ['tr', 'Çok güzel bir uygulama'],
    ['id', 'Aplikasi bagus sekali'],
    ['id', 'gak bisa login'],
    ['vi', 'Ứng dụng rất tốt'],
    ['ru', 'Батарея быстро садится'],
    ['ru', 'Отлично'],
    ['zh', 'iPhone 电池很差，屏幕不错'],
    ['zh', '好'],
    ['ja', '使いやすいです'],
    ['ko', '배송이 빨라요'],
    ['ar', 'التطبيق ممتاز'],
    ['hi', 'बहुत अच्छा फोन है'],
    ['th', 'แอปดีมาก'],
  ])('finds %s in %j', async (code, text) => {
    expect(await read(text)).toEqual([code, [`${code}: ${text}`]]);
  });

  it('knows that words which Spanish and Portuguese share are not English', async () => {
    expect((await read('Excelente app'))[0]).toMatch(/es|pt/);
  });

  it.each([
    ['pl', 'Aplikacja ciągle się zawiesza'],
    ['fi', 'Akku kestää hyvin ja näyttö on kirkas'],
    ['uk', 'Додаток постійно зависає після останнього оновлення'],
    ['he', 'האפליקציה קורסת כל הזמן'],
    [undefined, 'Programu hii ni nzuri sana lakini inachukua muda mrefu kufunguka kila siku'],
  ])('sets aside %s, which is not read', async (code, text) => {
    expect(await read(text)).toEqual([code, undefined]);
  });

  it.each([
    'ok',
    'gud fone awsm batry',
    'teh screne iz terible n teh speekers r wors',
    '👍👍👍',
    '❤️',
    '𝐆𝐑𝐄𝐀𝐓 𝐒𝐎𝐔𝐍𝐃',
    'meh ¯\\_(ツ)_/¯',
    'ಠ_ಠ',
    'S H A R P',
    'Café was nice',
    'Crème brûlée to die for',
    'Loved the pico de gallo and chile con queso',
    'Paneer tikka, dal makhani, garlic naan, gulab jamun, masala chai, all superb',
    'Los Angeles to Las Vegas',
    'Très chic and so comfortable',
    '10/10',
    'Awsome',
    'Prfect prodcut',
    'Excelent',
    'Gr8 app',
  ])('takes %j for English', async (text) => {
    expect(await read(text)).toEqual(['en', [`en: ${text}`]]);
  });

  it('gives a review with no words no language, and does not set it aside', async () => {
    expect(await read('')).toEqual([undefined, []]);
  });

  it('gives each half of a review in two languages its own, and keeps the English where the other is not read', async () => {
    const [english, spanish] = [
      'The room was very small and dark.',
      'La habitación era muy pequeña y oscura.',
    ];
    expect(await read(`${english} ${spanish}`)).toEqual(['en', [`en: ${english}`, `es: ${spanish}`]]);
    expect(await read(`${english} ${spanish}`, { others: new Set() })).toEqual(['en', [`en: ${english}`]]);
  });

  it('does not take a sentence of a foreign review for English by a name or a borrowed word', async () => {
    const rest = 'La carta è arrivata dopo pochi giorni e funziona benissimo anche quando sono in viaggio.';
    for (const [language, sentence] of [
      ['it', 'Compatibile con Apple Pay.'],
      ['it', 'Costo zero!'],
      ['en', 'Best bank ever!'],
    ]) {
      expect(await read(`${sentence} ${rest}`)).toEqual(['it', [`${language}: ${sentence}`, `it: ${rest}`]]);
    }
  });

  it('keeps a given language, and still reads each sentence in the one that it plainly has', async () => {
    expect(await read('Top', { language: 'pt' })).toEqual(['pt', ['pt: Top']]);
    expect(await read('The lid broke.', { language: 'de' })).toEqual(['de', ['en: The lid broke.']]);
    expect(await read('电池很差', { language: 'en' })).toEqual(['en', ['zh: 电池很差']]);
  });
});

describe("a store's own translation", () => {
  const [german, polish, english] = [
    'Der Deckel ist kaputt.',
    'Pokrywka pękła już po tygodniu.',
    'The lid is broken.',
  ];

  it.each([
    `(Translated by Google) ${english}\n\n(Original)\n${german}`,
    `(Translated by Google) ${english} (Original) ${german}`,
    `${german}\n\n(Translated by Google)\n${english}`,
  ])('is passed over beside the original in %j', async (text) => {
    expect(await read(text)).toEqual(['de', [`de: ${german}`]]);
  });

  it('is read where the original cannot be', async () => {
    expect(await read(`${polish} (Translated by Google) ${english}`)).toEqual(['pl', [`en: ${english}`]]);
    expect(await read(`(Translated by Google) ${english}`)).toEqual(['en', [`en: ${english}`]]);
  });

  it('is not seen in a review that only says "(Original)"', async () => {
    expect(await read('Nice cable (Original) and cheap')).toEqual([
      'en',
      ['en: Nice cable (Original) and cheap'],
    ]);
  });
});
