import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { choicesOf } from '../../src/intake/options.ts';
import { accept } from '../../src/messages/incoming.ts';
import { RecordReader } from '../../src/pipeline/database/records.ts';
import { behindPrefix, envelope, withSchema } from '../support/database.ts';

const ROW = {
  id: 17,
  product_id: 'kettle',
  rating: 2,
  text: 'It leaks.',
  created_at: '2026-05-04T10:00:00Z',
};
const REVIEW = {
  type: 'review',
  productId: 'kettle',
  id: '17',
  rating: 2,
  ratingScale: { min: 1, max: 5 },
  text: 'It leaks.',
  createdAt: '2026-05-04T10:00:00Z',
};
const DELETION = { type: 'review', productId: 'kettle', id: '17', deleted: true };

const bytesOf = (value) =>
  value === null || Buffer.isBuffer(value) ? value : Buffer.from(JSON.stringify(value));
const read = (value, key = null, reader = new RecordReader()) =>
  reader.read(bytesOf(value), bytesOf(key)).accepted.map(({ submission, cause }) => submission ?? cause);
const mapped = (map, more = {}) =>
  new RecordReader({ ...choicesOf({ map, scale: more.scale }), product: more.product });

describe.each([
  ['alone', (value) => value],
  ['with its schema', withSchema],
  ['behind a registry’s prefix', behindPrefix],
])('%s', (_, wrap) => {
  it.each([
    ['an insert', envelope('c', null, ROW)],
    ['a snapshot’s row', envelope('r', null, ROW)],
    ['an update', envelope('u', { ...ROW, text: 'Fine.' }, ROW)],
    ['an unwrapped row', { ...ROW, __deleted: 'false' }],
  ])('%s is a review', (_, value) => expect(read(wrap(value))).toEqual([REVIEW]));

  it.each([
    ['a delete event', envelope('d', { ...ROW, updated_at: '2026-05-05T00:00:00Z' }, null)],
    ['an unwrapped one', { ...ROW, __deleted: 'true' }],
    ['a row that is marked as deleted', { ...ROW, deleted: 1, __deleted: 'false' }],
  ])('%s deletes, as of its arrival', (_, value) => expect(read(wrap(value))).toEqual([DELETION]));

  it('a key names the review of a tombstone, and what a delete event lacks', () => {
    const key = wrap({ product_id: 'kettle', id: 17 });
    expect(read(null, key)).toEqual([DELETION]);
    expect(read(wrap(envelope('d', { id: 17, product_id: '', rating: 0 }, null)), key)).toEqual([DELETION]);
  });
});

it.each([withSchema, behindPrefix])('a plain row is read inside %o', (wrap) => {
  expect(read(wrap(ROW))).toEqual([REVIEW]);
});

it('a plain message means what it does over HTTP', () => {
  const cell = fc.constantFrom('kettle', 3, '3', '2026-05-04', 1777888800, true, null);
  const name = fc.constantFrom(
    'productId',
    'product_id',
    'id',
    'text',
    'body',
    'rating',
    'createdAt',
    'source',
  );
  fc.assert(
    fc.property(fc.dictionary(name, cell), (message) => {
      const { submission, cause } = accept(message);
      expect(read(message, 'key')).toEqual([submission ?? cause]);
    }),
    { seed: 1 },
  );
});

it.each([1777888800, 1777888800000, 1777888800000000, '2026-05-04 10:00:00+00', { $date: 1777888800000 }])(
  'a time may be written %j',
  (time) => expect(read(envelope('c', null, { ...ROW, created_at: time }))).toEqual([REVIEW]),
);

it('a date may count days, and a decimal be in base64', () => {
  const field = {
    field: 'rating',
    name: 'org.apache.kafka.connect.data.Decimal',
    parameters: { scale: '1' },
  };
  const schema = { fields: [{ field: 'after', fields: [field] }] };
  const payload = envelope('c', null, { ...ROW, rating: 'LQ==', created_at: 20_577 });
  expect(read({ schema, payload })).toMatchObject([{ rating: 4.5, createdAt: '2026-05-04T00:00:00Z' }]);
  expect(read(envelope('c', null, { ...ROW, rating: { scale: 2, value: 'AcI=' } }))).toMatchObject([
    { rating: 4.5 },
  ]);
});

it('usual names are known, in MongoDB’s documents too', () => {
  const document = {
    _id: { $oid: '17' },
    sku: 'kettle',
    stars: 2,
    body: 'It leaks.',
    date: ROW.created_at,
    likes: 3,
  };
  expect(read(envelope('c', null, JSON.stringify(document)))).toEqual([REVIEW]);
});

it('a review that moves to another product leaves the first', () => {
  expect(read(envelope('u', ROW, { ...ROW, product_id: 'toaster' }))).toEqual([
    DELETION,
    { ...REVIEW, productId: 'toaster' },
  ]);
});

it('the tombstone that follows a delete event is passed over, but not one that comes alone', () => {
  const reader = new RecordReader();
  expect(read(envelope('d', ROW, null), { id: 17 }, reader)).toEqual([DELETION]);
  expect(read(null, { id: 17 }, reader)).toEqual([]);
  expect(read(null, { id: 18 }, reader)).toEqual([expect.stringMatching(/must name its review.*18/)]);
});

it.each([
  ['Avro', Buffer.from([0, 0, 0, 0, 7, 0x22, 0x0c, 0x6b]), /Avro or Protobuf \(schema 7/],
  ['Protobuf', Buffer.from([0, 0, 0, 1, 0, 0, 0x0a, 0x06]), /Avro or Protobuf \(schema 256/],
  [
    'a deletion with only its primary key',
    envelope('d', { id: 17, product_id: 0 }, null),
    /REPLICA IDENTITY FULL/,
  ],
  [
    'an update without its text',
    envelope('u', null, { ...ROW, text: '__debezium_unavailable_value' }),
    /^text: /,
  ],
  ['a truncation', { op: 't', source: {} }, /truncated/],
])('%s is refused with the cause', (_, value, cause) => {
  expect(read(value)).toEqual([expect.stringMatching(cause)]);
});

it('bytes that are not text are kept whole', () => {
  const bytes = Buffer.from([0, 0, 0, 0, 7, 0xff, 0xfe]);
  expect(Buffer.from(new RecordReader().read(bytes).value, 'base64')).toEqual(bytes);
});

describe('a topic of the user’s own', () => {
  const map = ['id=nr,text=said.words,text+=extra,rating=mark,deleted=removed_at,attributes.country=land'];
  const row = {
    nr: 17,
    id: 1,
    said: { words: 'It leaks.' },
    extra: 'Loud.',
    mark: '8',
    land: 'DE',
    removed_at: null,
  };
  const options = { scale: '0-10', product: 'kettle' };

  it('is read by its map', () => {
    expect(read(row, null, mapped(map, options))).toEqual([
      {
        ...REVIEW,
        text: 'It leaks.\n\nLoud.',
        rating: 8,
        ratingScale: { min: 0, max: 10 },
        createdAt: undefined,
        attributes: { country: 'DE' },
      },
    ]);
  });

  it('deletes by its map', () => {
    expect(read({ ...row, removed_at: 1777888800000 }, null, mapped(map, options))).toEqual([DELETION]);
    expect(read(null, { nr: 17 }, mapped(map, options))).toEqual([DELETION]);
  });
});

it('any record gives submissions or a cause', () => {
  const name = fc.constantFrom(
    ...'op before after schema payload fields field __deleted id productId text rating createdAt attributes $date scale value __proto__'.split(
      ' ',
    ),
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, 'd', 'c', '', 3, -1, 1e300, true, '{"id":1}'),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(name, tie('value'), { maxKeys: 5 }),
    ),
  }));
  const bytes = fc.oneof(
    value,
    value.map(withSchema),
    value.map(behindPrefix),
    fc.uint8Array().map(Buffer.from),
  );
  fc.assert(
    fc.property(bytes, bytes, (record, key) => {
      expect(read(record, key).length).toBeGreaterThan(0);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
