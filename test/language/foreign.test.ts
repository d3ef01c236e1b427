import { describe, expect, it } from 'vitest';
import { englishAmong } from '../../src/language/foreign.ts';
import { splitReview } from '../../src/language/sentences.ts';

const englishOf = (text) => englishAmong(splitReview({ text }))?.map((sentence) => sentence.text);

describe('englishAmong', () => {
  it.each([
    'La batería dura muy poco y la pantalla se ve mal.',
    'Muy bueno',
    'Excelente app',
    'No funciona',
    'Très bon produit, livraison rapide',
    'Der Akku hält leider nur zwei Stunden.',
    'Hotel was prima, maar het ontbijt viel tegen.',
    'Ottimo prodotto',
    'Não gostei, trava toda hora',
    'Aplikacja ciągle się zawiesza',
    'Çok güzel bir uygulama',
    'Aplikasi bagus sekali',
    'Ứng dụng rất tốt',
    'Akku kestää hyvin ja näyttö on kirkas',
    'Programu hii ni nzuri sana lakini inachukua muda mrefu kufunguka kila siku',
    'Батарея быстро садится',
    'iPhone 电池很差，屏幕不错',
    '好',
    '使いやすいです',
    '배송이 빨라요',
    'التطبيق ممتاز',
    'बहुत अच्छा फोन है',
    'แอปดีมาก',
  ])('knows that %j is not English', (text) => {
    expect(englishOf(text)).toBeUndefined();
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
    '',
  ])('takes %j for English', (text) => {
    expect(englishOf(text)).toEqual(splitReview({ text }).map((sentence) => sentence.text));
  });

  it('keeps the English half of a review in two languages', () => {
    expect(englishOf('The room was very small and dark. La habitación era muy pequeña y oscura.')).toEqual([
      'The room was very small and dark.',
    ]);
  });
});
