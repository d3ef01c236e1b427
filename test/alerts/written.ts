import { DAY_MS } from '../../src/trends/calendar.ts';

export const GOOD = ['The design is excellent.', 'Great prices.', 'The delivery is very fast.'];
export const CHARGED_TWICE = [
  'I was charged twice.',
  'They charged me twice for one order.',
  'Got double charged today.',
  'Why was I billed two times?',
];

let serial = 0;

/** `perDay` reviews on each day from `first` to `last` days before `end`, which take turns among some texts. */
export function written(first, last, perDay, texts, fields = {}, end = Date.now()) {
  return Array.from({ length: (first - last + 1) * perDay }, (_, index) => ({
    productId: 'app',
    productName: 'Dash <Eats>',
    id: `w${++serial}`,
    version: '4.1',
    text: texts[index % texts.length],
    createdAt: new Date(end - (first - Math.floor(index / perDay)) * DAY_MS).toISOString(),
    ...fields,
  }));
}
