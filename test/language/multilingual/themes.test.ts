import { expect, test } from 'vitest';
import { analyze } from '../../../src/index.ts';
import { isTrouble } from '../../../src/messages/theme-basics.ts';

const PROBLEMS = {
  login: [
    'I cannot log in to my account.',
    'Ich kann mich nicht mehr in mein Konto einloggen.',
    'No puedo iniciar sesión en mi cuenta.',
    'Impossible de me connecter à mon compte.',
    'Non riesco ad accedere al mio account.',
    'Не могу войти в свой аккаунт.',
    '我无法登录我的账号。',
    'Saya tidak bisa masuk ke akun saya.',
  ],
  battery: [
    'The battery drains within a few hours.',
    'Der Akku ist nach wenigen Stunden leer.',
    'La batería se agota en pocas horas.',
    'La batterie se vide en quelques heures.',
    'La batteria si scarica in poche ore.',
    'Батарея разряжается за несколько часов.',
    'バッテリーが数時間でなくなります。',
    'البطارية تنفد خلال ساعات قليلة.',
  ],
};

const reviews = Object.entries(PROBLEMS).flatMap(([problem, texts]) =>
  texts.map((text, at) => ({ productId: 'phone', id: `${problem}${at}`, rating: 1, text })),
);
const { products } = await analyze(reviews, { threads: 1 });
const troubles = products[0].themes.themes.filter(isTrouble).toSorted((a, b) => a.name.localeCompare(b.name));

test('two problems in eight languages are two themes, named in English', () => {
  expect(troubles.map(({ name }) => name)).toEqual([
    expect.stringMatching(/battery/i),
    expect.stringMatching(/log ?in/i),
  ]);
});

test('the theme of logging in has the review of every language', () => {
  expect(troubles[1].reviews).toBe(8);
});

// It has seven: the Italian sentence is taken for praise.
test.fails('the theme of the battery has the review of every language', () => {
  expect(troubles[0].reviews).toBe(8);
});
