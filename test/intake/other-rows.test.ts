import { describe, expect, it } from 'vitest';
import { expectReadAs, REVIEWS, table } from './invented.ts';
import { csv, jsonLines, read } from './read.ts';

const TEXTS = REVIEWS.map(({ text }) => text);
const byProduct = (make) => [REVIEWS.slice(0, 6), REVIEWS.slice(6)].map((some) => make(some[0], some));

describe('the shop’s reply is not a review', () => {
  it.each([
    ['comment_parent', 0, (r) => r.number],
    ['parent_id', '', (r) => r.number],
    ['in_reply_to', 'NULL', () => 'elsewhere'],
    ['is_reply', 'false', () => 'true'],
    ['type', 'review', () => 'Reply'],
    ['author_role', 'customer', () => 'Merchant'],
    ['comment_approved', 1, () => 'spam'],
  ])('in a row of its own, marked by %s', async (name, ofReview, ofReply) => {
    const rows = REVIEWS.flatMap((r) => [
      [r.number, r.text, r.stars, ofReview],
      [r.number + 1, r.reply, '', ofReply(r)],
    ]);
    const { reviews, rejected } = await read(csv([['id', 'content', 'rating', name], ...rows]));
    expect(reviews.map(({ productId, text }) => [productId, text])).toEqual(
      TEXTS.map((text) => ['export', text]),
    );
    expect(rejected.map(({ cause }) => cause)).toEqual(TEXTS.map(() => expect.stringContaining(`"${name}"`)));
  });

  it.each(['\nResponse from the owner 2 weeks ago\n', ' Seller’s reply: ', '\n\nAntwort vom Inhaber: '])(
    'at the end of the text, after %j',
    (heading) =>
      expectReadAs(
        table((r) => ({ text: r.text + heading + r.reply })),
        'text',
      ),
  );

  it('but an unrated passenger may fly business class', async () => {
    const file = 'seat_type,rating,text\nEconomy,2,Cramped\nBusiness,,Roomy';
    expect((await read(file)).reviews).toHaveLength(2);
  });

  it('but a customer may speak of one, or own a business', async () => {
    const text = 'It leaks. Response from the seller was slow.';
    const file = csv([
      ['role', 'rating', 'text'],
      ['Owner', 2, text],
      ['Analyst', 4, 'Fine'],
    ]);
    expect((await read(file)).reviews.map((review) => review.text)).toEqual([text, 'Fine']);
  });
});

describe('a product’s average is not a review', () => {
  it.each(['reviews_data', 'userReviews', 'opinions'])('beside its list %s', async (key) => {
    const places = byProduct((first, some) => ({
      query: 'kettles',
      name: first.product,
      rating: 4.1,
      reviews: 32,
      [key]: some.map((r) => ({ text: r.text, rating: r.stars })),
    }));
    await expectReadAs(jsonLines(places), 'text rating:stars productId:product');
    const { reviews, rejected } = await read(JSON.stringify([...places, { name: 'New Kettle', rating: 5 }]));
    expect([reviews.length, rejected.length]).toEqual([12, 1]);
  });

  it('nor the rating, however few each product’s rows', () =>
    expectReadAs(
      table((r) => ({ product: r.product, rating: r.index < 6 ? 4 : 3.7, text: r.text })),
      'text productId:product',
    ));
});

it('a review that an export lists again, edited, is given once, as it last stood', async () => {
  const row = (id, updated, text) => [
    'notes',
    '2025-03-03',
    updated,
    text,
    `https://example.com/?reviewId=${id}`,
  ];
  const { reviews } = await read(
    csv([
      ['Package Name', 'Created', 'Updated', 'Review Text', 'Review Link'],
      row('a1', '2025-03-03', 'It crashes'),
      row('a1', '2025-04-01', 'It is mended'),
      row('b2', '2025-03-03', 'Quick to sync'),
      row('a1', '2025-03-20', 'It still crashes'),
    ]),
  );
  expect(reviews.map(({ id, text }) => [id, text])).toEqual([
    ['a1', 'It is mended'],
    ['b2', 'Quick to sync'],
  ]);
});

describe('one unreadable value does not cost its column', () => {
  const column = async (name, cells, field) => {
    const { reviews } = await read(
      csv([['text', name], ...cells.map((cell, at) => [REVIEWS[at].text, cell])]),
    );
    return reviews.map((review) => review[field]);
  };
  const none = (count) => Array(count).fill(undefined);

  it.each(['Date', 'when'])('of dates named %s', async (name) => {
    const cells = ['May, 2022', '2 months ago', 'yesterday', '6 days ago', 'a year ago'];
    expect(await column(name, cells, 'createdAt')).toEqual(['2022-05-01T00:00:00Z', ...none(4)]);
  });

  it('of ratings', async () => {
    const cells = ['good', 'bad', 'offered', 'offered', 'offered', 'unoffered'];
    expect(await column('score', cells, 'rating')).toEqual([4, 2, ...none(4)]);
  });

  it('of a table with no header', async () => {
    const { reviews } = await read(csv(REVIEWS.map((r) => [r.index === 5 ? '?' : r.stars, r.text])));
    expect(reviews.map(({ rating }) => rating)).toEqual(
      REVIEWS.map((r) => (r.index === 5 ? undefined : r.stars)),
    );
  });
});
