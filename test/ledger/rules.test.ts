import { describe, expect, test } from 'vitest';
import { Forecast } from '../../src/ledger/forecast.ts';
import { contentKey } from '../../src/messages/content-id.ts';
import { accept } from '../../src/messages/incoming.ts';
import { UNDO_MS } from '../../src/messages/limits.ts';
import { Driver } from '../pipeline/driver.ts';
import { dayTime } from '../support/opinions.ts';
import { currentOf, holdingsOf, LoggedDriver } from './logged-driver.ts';

const HOUR = 3_600_000;
const review = (text, fields = {}) => ({ productId: 'kettle', id: 'r1', text, ...fields });
const deletion = (fields = {}) => ({ productId: 'kettle', id: 'r1', deleted: true, ...fields });
const undo = (importId, productId = 'kettle') => ({ type: 'import-undo', productId, importId });
const productDeletion = (productId = 'kettle') => ({ type: 'product-deletion', productId });
const merge = (productId, into, more = {}) => ({ type: 'product-merge', productId, into, ...more });
const [north, south] = [{ source: 'north' }, { source: 'south' }];

async function send(driver, ...messages) {
  for (const message of messages) {
    driver.time += 1000;
    const values = await driver.analyze([message]);
    await (driver.keepsLog ? driver.deliver(values) : driver.apply(values));
  }
  return driver;
}

async function texts(driver, productId = 'kettle') {
  const reviews = await currentOf(driver, productId);
  return reviews.map(({ text, source }) => (source ? `${text} from ${source}` : text)).sort();
}

describe.for([Driver, LoggedDriver])('$name', (Kind) => {
  const after = (...messages) => send(new Kind(), ...messages);

  test.for([
    [
      'two sources may use one id',
      [review('a', north), review('b', south)],
      ['a from north', 'b from south'],
    ],
    ['an edit with no source keeps the held one', [review('a', north), review('b')], ['b from north']],
    [
      'a review with no source takes the first that comes',
      [review('a'), review('b', north), review('c', south)],
      ['b from north', 'c from south'],
    ],
    [
      'a deletion takes only its own source',
      [review('a', north), review('b', south), deletion(south)],
      ['a from north'],
    ],
    [
      'a deleted source no longer holds its id',
      [review('a', north), review('b', south), deletion(south), review('c')],
      ['c from north'],
    ],
    [
      'a deletion with no source holds against a source that comes later',
      [deletion(), review('a', north), review('b', south)],
      [],
    ],
    [
      'a correction may have an earlier createdAt',
      [review('a', { createdAt: dayTime(9) }), review('b', { createdAt: dayTime(2) })],
      ['b'],
    ],
    [
      'an old export does not undo an edit',
      [review('a', { updatedAt: dayTime(9) }), review('b', { createdAt: dayTime(2) })],
      ['a'],
    ],
    [
      'nor does it after an undated edit',
      [review('a', { updatedAt: dayTime(9) }), review('b'), review('c', { updatedAt: dayTime(8) })],
      ['b'],
    ],
    [
      'a date far ahead blocks no edit',
      [review('a', { updatedAt: '2088-01-01' }), review('b', { updatedAt: dayTime(2) })],
      ['b'],
    ],
    ['nor a deletion', [review('a', { createdAt: '2088-01-01' }), deletion()], []],
    ['nor does it revive a review', [review('a'), deletion(), review('b', { createdAt: '2088-01-01' })], []],
    ['an undated review stays deleted', [review('a'), deletion(), review('a')], []],
    [
      "a deletion that gives its review's createdAt happens now",
      [review('a', { updatedAt: dayTime(9) }), deletion({ createdAt: dayTime(1) })],
      [],
    ],
    [
      'a later version revives a review',
      [review('a'), deletion({ updatedAt: dayTime(5) }), review('b', { createdAt: dayTime(6) })],
      ['b'],
    ],
    [
      'one from the same moment does not',
      [deletion({ updatedAt: dayTime(5) }), review('b', { updatedAt: dayTime(5) })],
      [],
    ],
    [
      'a deleted product starts afresh',
      [review('a', { updatedAt: dayTime(9) }), productDeletion(), review('b', { createdAt: dayTime(2) })],
      ['b'],
    ],
    ['but for what was deleted singly', [review('a'), deletion(), productDeletion(), review('a')], []],
    [
      'undo removes what was added, and leaves no marker',
      [review('a', { importId: 'x' }), undo('x'), review('b')],
      ['b'],
    ],
    [
      'undo restores what was changed',
      [review('a'), review('b', { importId: 'x', updatedAt: dayTime(9) }), undo('x')],
      ['a'],
    ],
    [
      'undo leaves a later edit alone',
      [review('a'), review('b', { importId: 'x' }), review('c'), undo('x')],
      ['c'],
    ],
    [
      'undo leaves a later deletion alone',
      [review('a'), review('b', { importId: 'x' }), deletion(), undo('x')],
      [],
    ],
    [
      'undo leaves what a later import brought too',
      [review('a', { importId: 'x' }), review('a', { importId: 'y' }), undo('x')],
      ['a'],
    ],
    ["undo takes back an import's deletion", [review('a'), deletion({ importId: 'x' }), undo('x')], ['a']],
  ])('%s', async ([, messages, expected]) => {
    const driver = await after(...messages);
    expect([await texts(driver), driver.deadLetters]).toEqual([expected, []]);
  });

  test('a message that could mean either of two sources is a dead letter that names both, and can be corrected', async () => {
    const driver = await after(review('a', north), review('b', south), review('c'), deletion());
    expect(await texts(driver)).toEqual(['a from north', 'b from south']);
    expect(driver.deadLetters.map(({ cause, value }) => [cause, JSON.parse(value)])).toMatchObject([
      [expect.stringMatching('"north" and "south"'), review('c')],
      [expect.stringMatching('"north" and "south"'), deletion()],
    ]);
  });

  test('both sources count in the ranking, and each quotation names its own', async () => {
    const driver = await after(review('The lid is terrible.', north), review('The lid is excellent.', south));
    await driver.refresh();
    expect(driver.last('ranking').reviews).toBe(2);
    const { items } = await driver.queries.mentions('kettle', 'lid');
    expect(items.map(({ source, polarity }) => [source, polarity]).sort()).toEqual([
      ['north', 'negative'],
      ['south', 'positive'],
    ]);
    await send(driver, deletion(north));
    await driver.refresh();
    expect((await driver.queries.mentions('kettle', 'lid')).items).toMatchObject([south]);
  });

  test('a review dated far ahead leaves the window where it was', async () => {
    const recent = [1, 2, 3].map((day) => review('a', { id: `d${day}`, createdAt: dayTime(day) }));
    const driver = await send(
      new Kind({ settings: { window: 90 * 24 * HOUR } }),
      ...recent,
      review('b', { createdAt: '2088-01-01' }),
    );
    await driver.refresh();
    expect(driver.last('ranking').window).toMatchObject({ to: dayTime(3), reviews: 4 });
  });

  test('an import can be undone on its last day, and two days later only the present version is kept', async () => {
    const edits = ['r1', 'r2'].flatMap((id) => [
      review('before', { id }),
      review('after', { id, importId: id }),
    ]);
    const driver = await after(...edits);
    driver.time += UNDO_MS;
    await driver.ranker.sweep(driver.time);
    await send(driver, undo('r1'));
    expect(await texts(driver)).toEqual(['after', 'before']);
    await driver.ranker.sweep(driver.time + 48 * HOUR);
    expect((await driver.storedText()).match(/before/g)).toHaveLength(1);
  });

  test('an undo that waited in the log for days still restores', async () => {
    const driver = await after(review('before'), review('after', { importId: 'x' }));
    const waiting = await driver.analyze([review('other', { id: 'r2' }), undo('x')]);
    driver.time += 2 * UNDO_MS;
    driver.restart();
    await driver.apply(waiting.slice(0, 1), { lag: 1 });
    await driver.apply(waiting.slice(1));
    expect(await texts(driver)).toEqual(['before', 'other']);
  });

  test("a deletion takes the words that undo kept, and an import's deletion does so within the day", async () => {
    const versions = (id) => [review(`first ${id}`, { id }), review(`second ${id}`, { id, importId: 'x' })];
    const driver = await after(
      ...versions('r1'),
      ...versions('r2'),
      deletion(),
      deletion({ id: 'r2', importId: 'y' }),
    );
    await send(driver, review('second r1', { importId: 'z' }));
    const kept = async () => (await driver.storedText()) + (driver.compacted ?? '');
    expect(await kept()).not.toMatch(/(first|second) r1/);
    await driver.ranker.sweep(driver.time + 14 * HOUR);
    expect(await kept()).not.toMatch(/first|second/);
  });

  test('what is kept of a review does not grow with its repeats, and an import again stores its words once', async () => {
    const driver = await after(review('once', { importId: 'x' }));
    await send(driver, ...['y', 'z'].map((importId) => review('once', { importId })));
    expect((await driver.storedText()).match(/once/g)).toHaveLength(1);
    await send(
      driver,
      ...Array.from({ length: 50 }, (_, n) => review(`edit ${n}`, { createdAt: dayTime(50 - n) })),
    );
    expect((await holdingsOf(driver))[0].versions.length).toBeLessThan(5);
  });

  test('a name lasts through new reviews and a restart, until the product is deleted', async () => {
    const named = (id) => review('a', { id, productName: 'From the file' });
    const driver = await after(named('r1'));
    const nameAfter = async (message) => {
      await (await send(driver, message)).refresh();
      return driver.last('ranking').productName;
    };
    await driver.refresh();
    expect(await nameAfter({ type: 'product-rename', productId: 'kettle', productName: 'Mine' })).toBe(
      'Mine',
    );
    driver.restart();
    expect(await nameAfter(named('r2'))).toBe('Mine');
    await send(driver, productDeletion());
    expect(await nameAfter(named('r3'))).toBe('From the file');
  });

  describe('a merge', () => {
    const pot = (text, fields = {}) => review(text, { productId: 'pot', id: 'p1', ...fields });

    test('moves the reviews, and what is later sent under the old id', async () => {
      const driver = await after(review('a'), pot('b'), pot('c', { id: 'p2' }));
      await driver.refresh();
      await send(
        driver,
        merge('pot', 'kettle'),
        pot('edited'),
        pot('new', { id: 'p3' }),
        deletion({ productId: 'pot', id: 'p2' }),
      );
      await driver.refresh();
      expect(await texts(driver)).toEqual(['a', 'edited', 'new']);
      expect((await driver.queries.products()).items).toMatchObject([{ productId: 'kettle', reviews: 3 }]);
      expect(await driver.storedText('pot')).not.toMatch('opinions');
    });

    test('makes one review of an id that both hold, unless it keeps them apart', async () => {
      const both = [review('a'), pot('b', { id: 'r1' })];
      expect(await texts(await after(...both, merge('pot', 'kettle')))).toEqual(['b']);
      const apart = await after(
        ...both,
        merge('pot', 'kettle', { keepApart: true }),
        pot('edited', { id: 'r1' }),
      );
      expect(await texts(apart)).toEqual(['a', 'edited']);
    });

    test('is not touched by an earlier deletion of either product', async () => {
      const driver = await after(
        pot('gone', { id: 'p0' }),
        productDeletion('pot'),
        pot('b'),
        productDeletion(),
        review('a'),
        merge('pot', 'kettle'),
      );
      expect(await texts(driver)).toEqual(['a', 'b']);
    });

    test('ends when the old id is deleted, which takes only the reviews that it brought', async () => {
      const driver = await after(
        review('a'),
        pot('b'),
        merge('pot', 'kettle'),
        productDeletion('pot'),
        pot('c'),
      );
      expect([await texts(driver), await texts(driver, 'pot')]).toEqual([['a'], ['c']]);
    });

    test('carries deletions and undo along a chain', async () => {
      const driver = await after(
        pot('a'),
        pot('b', { importId: 'x' }),
        deletion({ productId: 'pot', id: 'p2' }),
      );
      await send(
        driver,
        merge('pot', 'jug'),
        merge('jug', 'kettle'),
        undo('x', 'pot'),
        pot('c', { id: 'p2' }),
      );
      expect(await texts(driver)).toEqual(['a']);
      expect(await new Forecast(driver.store).destination('pot')).toBe('kettle');
    });

    test('loses nothing in a circle', async () => {
      const driver = await after(
        review('a'),
        pot('b'),
        merge('pot', 'kettle'),
        merge('kettle', 'pot'),
        undo('x'),
      );
      expect([...(await texts(driver)), ...(await texts(driver, 'pot'))].sort()).toEqual(['a', 'b']);
    });

    test('that is cut short is finished by the next ranker', async () => {
      const driver = new Kind();
      await driver.apply(
        await driver.analyze(Array.from({ length: 1200 }, (_, n) => pot('b', { id: `p${n}` }))),
      );
      const { write } = driver.store;
      let commits = 0;
      driver.store.write = (writes) => {
        if (++commits === 3) throw new Error('killed');
        write.call(driver.store, writes);
      };
      await expect(send(driver, merge('pot', 'kettle'))).rejects.toThrow('killed');
      expect(await currentOf(driver, 'pot')).toHaveLength(700);
      driver.restart();
      await driver.ranker.sweep(0);
      await driver.deliver?.([]);
      expect([(await currentOf(driver)).length, await currentOf(driver, 'pot')]).toEqual([1200, []]);
    });
  });
});

test('a forecast says what each submission would do, and knows what a deleted review said', async () => {
  const held = [
    review("It's good."),
    review('a', { id: 'edited', updatedAt: dayTime(9) }),
    review('gone', { id: 'deleted' }),
    deletion({ id: 'deleted' }),
    review('a', { id: 'shared', ...north }),
    review('b', { id: 'shared', ...south }),
  ];
  const driver = await send(new Driver(), ...held);
  const forecast = new Forecast(driver.store, driver.time);
  const cases = [
    [review('It’s  good.'), 'unchanged'],
    [review('It is bad.'), 'changed'],
    [review('a', { id: 'new' }), 'added'],
    [review('a', { id: 'new' }), 'unchanged'],
    [review('b', { id: 'edited', createdAt: dayTime(1) }), 'skipped', /later version/],
    [review('gone', { id: 'deleted' }), 'skipped', /deleted/],
    [review('c', { id: 'shared' }), 'skipped', /"north" and "south"/],
    [deletion({ id: 'new' }), 'changed'],
    [deletion({ id: 'unknown' }), 'unchanged'],
  ];
  expect(await forecast.add(cases.map(([message]) => accept(message).submission))).toMatchObject(
    cases.map(([, effect, cause]) => (cause ? { effect, cause: expect.stringMatching(cause) } : { effect })),
  );
  const all = [];
  for await (const page of forecast.held('kettle')) all.push(...page);
  expect(all).toContainEqual({ id: 'deleted', deleted: { contentKey: contentKey({ text: 'gone' }) } });
});

test('a deleted review is still known by its words after an undo, a redelivery and a rebuild', async () => {
  const driver = new LoggedDriver();
  const log = await driver.analyze([review('gone', { importId: 'x' }), deletion(), deletion(), undo('x')]);
  for (const values of [log, [log[1]]]) await driver.deliver(values);
  for (const share of [0, 1]) await driver.rebuild(share, 1);
  const all = [];
  for await (const page of new Forecast(driver.store).held('kettle')) all.push(...page);
  expect(all).toEqual([{ id: 'r1', deleted: { contentKey: contentKey({ text: 'gone' }) } }]);
});
