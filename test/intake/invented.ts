import { expect } from 'vitest';
import { csv, jsonLines, read, times } from './read.ts';

/** The same invented reviews, to be written in the manner of many sites and tools. */
const PARTS = ['lid', 'handle', 'base', 'spout', 'filter', 'switch'];
export const REVIEWS = times(12, (index) => {
  const time = new Date(Date.UTC(2024, 2, 8 + index));
  const part = PARTS[index % 6];
  const stars = [5, 4, 1, 3, 5, 2][index % 6];
  return {
    index,
    row: String(index + 1),
    id: `R${7919 * (index + 3)}`,
    product: index < 6 ? 'Brio Kettle' : 'Aria Kettle',
    code: index < 6 ? 'B01' : 'B02',
    user: `Reader ${index}`,
    number: 101 + 7 * index,
    digits: `${101 + 7 * index}`,
    stars,
    percent: 20 * stars,
    liked: stars > 3,
    ja: stars > 3 ? 'Ja' : 'Nein',
    oui: stars > 3 ? 'Oui' : 'Non',
    verdict: stars > 3 ? 'Five Stars' : 'Poor',
    sign: stars > 3 ? 1 : -1,
    mood: stars > 3 ? 'Positive' : stars < 3 ? 'Negative' : 'Neutral',
    pole: stars > 3 ? 5 : stars < 3 ? 1 : 3,
    recommended: stars > 3 ? 'Recommended' : 'Not Recommended',
    ten: [10, 8, 2, 6, 9, 3][index % 6],
    title: `On the ${part} ${index}`,
    text: `After ${index + 2} weeks the ${part} still works, though it "clicks" more than I would like.`,
    pros: `The ${part} has lasted ${index + 2} weeks so far`,
    cons: `It takes ${index + 2} minutes to clean the ${part}`,
    reply: `Thank you for review number ${index}. We are always glad to hear from our customers, and have passed your words on.`,
    iso: time.toISOString(),
    day: time.toISOString().slice(0, 10),
    seconds: time.getTime() / 1000,
    millis: time.getTime(),
    dayOfMonth: 8 + index,
    us: `3/${8 + index}/2024`,
    eu: `${8 + index}/03/2024`,
    words: `March ${8 + index}, 2024`,
  };
});

export const table = (make, separator = ',') =>
  csv([Object.keys(make(REVIEWS[0])), ...REVIEWS.map((review) => Object.values(make(review)))], separator);
export const lines = (make) => jsonLines(REVIEWS.map(make));

const SCALES = {
  stars: { min: 1, max: 5 },
  pole: { min: 1, max: 5 },
  ten: { min: 1, max: 10 },
  percent: { min: 0, max: 100 },
  sign: { min: -1, max: 1 },
};

function expected(review, wanted) {
  const fields = { productId: 'export' };
  for (const [field, property = field] of wanted.split(' ').map((pair) => pair.split(':'))) {
    if (field === 'date') fields.createdAt = `${review.day}T00:00:00Z`;
    else if (field === 'month') fields.createdAt = '2024-03-01T00:00:00Z';
    else if (field === 'thumbs')
      Object.assign(fields, { rating: Number(review.liked), ratingScale: { min: 0, max: 1 } });
    else fields[field] = review[property];
    if (field === 'rating') fields.ratingScale = SCALES[property];
  }
  return { id: expect.stringMatching(/^[\da-f]{20}$/), ...fields };
}

/** `wanted` lists what must come out: each a field alone, or `field:property of the invented review`. */
export async function expectReadAs(content, wanted) {
  const { reviews, rejected, notes } = await read(content);
  expect(rejected, notes).toEqual([]);
  const essentials = reviews.map(
    ({ type, productName, category, source, version, updatedAt, attributes, ...rest }) => rest,
  );
  expect(essentials, notes.replaceAll('\n', '; ')).toEqual(REVIEWS.map((review) => expected(review, wanted)));
}
