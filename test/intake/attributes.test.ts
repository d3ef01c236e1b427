import { describe, expect, it } from 'vitest';
import { lines, table } from './invented.ts';
import { jsonLines, read } from './read.ts';

const attributesOf = async (content, map) => (await read(content, { map })).reviews[0].attributes;
/** An export with further columns, whose values take turns. */
const withColumns = (columns) =>
  table((r) => ({
    product: r.product,
    text: r.text,
    stars: r.stars,
    ...Object.fromEntries(
      Object.entries(columns).map(([name, values]) => [name, values[r.index % values.length]]),
    ),
  }));

describe('a column of few values', () => {
  it('becomes an attribute, and the notes say so', async () => {
    const file = withColumns({
      Country: ['DE', 'FR'],
      'Store name': ['Leeds Central', 'York Road'],
      'Phone model': ['Pixel 8', 'iPhone 15'],
      Warehouse: ['north', 'south'],
      Size: [38, 40],
      Market: ['EU'],
    });
    const { reviews, notes } = await read(file);
    expect(reviews[1].attributes).toEqual({
      country: 'FR',
      store_name: 'York Road',
      phone_model: 'iPhone 15',
      warehouse: 'south',
      size: '40',
      market: 'EU',
    });
    expect(notes).toContain(
      'attributes to slice by: country, store_name, phone_model, size, market, warehouse',
    );
  });

  it('may be nested', async () => {
    const file = lines((r) => ({
      text: r.text,
      attributes: { plan: 'pro' },
      reviewer: { country: 'DE', name: 'Ann' },
    }));
    expect(await attributesOf(file)).toEqual({ plan: 'pro', reviewer_country: 'DE' });
  });

  it.each([
    ['Reviewer', ['Ann', 'Bo']],
    ['Customer Name', ['Ann', 'Bo']],
    ['Kunde', ['Ann', 'Bo']],
    ['user_id', ['u1', 'u2']],
    ['Signed', ['Ann Lee', 'Bo K.']],
    ['City', ['Leeds', 'York']],
    ['Shipping address', ['1 High St', '2 Low St']],
    ['Postcode', ['LS1 4AB', 'YO1 7HH']],
    ['Reach', ['a@example.com', 'b@example.com']],
    ['Device', ['+44 20 7946 0000', '(020) 7946-0001']],
  ])('is not kept where it tells who the reviewer is: %s', async (name, values) => {
    expect(await attributesOf(withColumns({ [name]: values }))).toBeUndefined();
  });

  it('is not kept where it counts votes, or describes the product', async () => {
    const file = table((r) => ({ product: r.product, text: r.text, brand: r.code, funny: r.index % 2 }));
    expect(await attributesOf(file)).toBeUndefined();
  });

  it('loses a stray contact', async () => {
    const file = table((r) => ({ text: r.text, plan: r.index === 0 ? 'ann@example.com' : 'pro' }));
    expect((await read(file)).reviews.slice(0, 2).map(({ attributes }) => attributes?.plan)).toEqual([
      undefined,
      'pro',
    ]);
  });
});

it('--map keeps, renames and drops attributes', async () => {
  const file = withColumns({ Land: ['DE', 'FR'], City: ['Bonn', 'Lyon'], Plan: ['pro', 'free'] });
  expect(
    await attributesOf(file, ['attributes.country=Land,attributes.city=City', 'attributes.plan=']),
  ).toEqual({
    country: 'DE',
    city: 'Bonn',
  });
  expect(await attributesOf(file, ['attributes=', 'attributes.city=City'])).toEqual({ city: 'Bonn' });
  await expect(read(file, { map: ['attributes.x=Nowhere'] })).rejects.toThrow('there is no column "Nowhere"');
  await expect(read(file, { map: ['attributes.language=Land'] })).rejects.toMatchObject({
    name: 'UsageError',
  });
});

it('a message keeps its own attributes, in JSON and in CSV', async () => {
  const attributes = { City: 'Bonn' };
  expect(await attributesOf(jsonLines([{ productId: 'p', text: 'Fine', attributes, plan: 'pro' }]))).toEqual(
    attributes,
  );
  expect(await attributesOf('productId,text,attributes.City\np,Fine,Bonn')).toEqual(attributes);
});
