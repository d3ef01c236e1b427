/** The ids here are those that release 0.1.0 gave these rows. */
import { expect, test } from 'vitest';
import { countsOf, importing } from './doors.ts';

const KETTLES = `id,asin,product_title,review,stars,date
1,B01,Kettle,It’s a  fine kettle for the price.,4,2025-01-01
2,B02,Kettle,Good,5,
3,B01,Kettle,Good,5,
4,B01,Kettle,The lid broke within a week.,1,"Mar 14, 2021 at 5pm"
5,B02,Kettle,The handle gets far too hot.,2,"Mar 15, 2021 at 6pm"`;
const JANUARY = 'review,stars\nPours well and looks good.,5\nIt rusted after a month.,1';

const kettle = (id, rating, text) => ({ productId: 'Kettle', productName: 'Kettle', id, rating, text });
const STORED = [
  kettle('48e9d783f725657e3f74', 4, 'It’s a  fine kettle for the price.'),
  kettle('d3204edd25f5d60f09ae-2', 5, 'Good'),
  kettle('46b5fbd26fe97735222e', 1, 'The lid broke within a week.'),
  { productId: 'Kettle', id: 'd3204edd25f5d60f09ae', deleted: true },
  { productId: 'Kettle', id: '418073d271e55df1859e', deleted: true },
  { productId: 'reviews-2026-01', id: '42ea49176f86c718d789', rating: 5, text: 'Pours well and looks good.' },
  { productId: 'reviews-2026-01', id: '343fda7943217ae9512a', deleted: true },
];
const COUNTS = { Kettle: 3, 'reviews-2026-01': 1 };

test('files of 0.1.0 add and revive nothing, though their ids, dates and products are now read otherwise', async () => {
  const { post, upload, holds } = await importing();
  await post(STORED);
  for (const changed of [2, 0]) {
    expect((await upload('k.csv', KETTLES)).body).toMatchObject({ added: 0, changed, skipped: 2 });
    expect((await upload('reviews-2026-01.csv', JANUARY)).body).toMatchObject({ added: 0, skipped: 1 });
    await holds((products) => expect(countsOf(products)).toEqual(COUNTS));
  }
});

test('nor does a request without ids', async () => {
  const { post, holds } = await importing();
  await post(STORED);
  await holds((products) => expect(countsOf(products)).toEqual(COUNTS));
  await post([
    { productId: 'reviews-2026-01', rating: 5, text: 'Pours well and looks good.' },
    { productId: 'reviews-2026-01', rating: 1, text: 'It rusted after a month.' },
  ]);
  await holds((products) => expect(countsOf(products)).toEqual(COUNTS));
});
