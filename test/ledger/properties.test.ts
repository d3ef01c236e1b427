import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Forecast } from '../../src/ledger/forecast.ts';
import { accept } from '../../src/messages/incoming.ts';
import { Driver } from '../pipeline/driver.ts';
import { currentOf, holdingsOf, LoggedDriver } from './logged-driver.ts';
import { expectedOf, lineOf } from './model.ts';

const RUNS = 300;
const START = Date.UTC(2027, 0, 1);
const MINUTE = 60_000;
const DAY = 86_400_000;
const PRODUCTS = ['kettle', 'pot'];

const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
/** Before the history, within it, just after it, and far ahead. No message is accepted at one of these. */
const anyTime = maybe(
  fc
    .constantFrom(-3 * DAY, -2 * DAY, -DAY, 5.5 * MINUTE, 15.5 * MINUTE, 90.5 * MINUTE, 9000 * DAY)
    .map((offset) => new Date(START + offset).toISOString()),
);
const anyProduct = fc.constantFrom('kettle', 'kettle', 'kettle', 'pot');

function anyHistory({ sources, imports }) {
  const importId = fc.constantFrom(undefined, ...imports);
  const named = {
    productId: anyProduct,
    id: fc.constantFrom('1', '1', '2'),
    source: fc.constantFrom(...sources),
    importId,
  };
  const message = fc.oneof(
    {
      weight: 14,
      arbitrary: fc.record({ ...named, createdAt: anyTime, updatedAt: anyTime, isRepeat: fc.boolean() }),
    },
    { weight: 4, arbitrary: fc.record({ ...named, deleted: fc.constant(true), updatedAt: anyTime }) },
    {
      weight: 1,
      arbitrary: fc.record({ type: fc.constant('product-deletion'), productId: anyProduct, importId }),
    },
    {
      weight: imports.length,
      arbitrary: fc.record({
        type: fc.constant('import-undo'),
        productId: anyProduct,
        importId: fc.constantFrom(...imports, 'unknown'),
      }),
    },
  );
  return fc
    .tuple(fc.array(message, { minLength: 1, maxLength: 24, size: 'max' }), maybe(fc.nat(24)))
    .map(([drafts, mergeAt]) => {
      const messages = drafts.map(({ isRepeat, ...draft }, index) => ({
        ...draft,
        ...(draft.id && { id: `${draft.productId[0]}${draft.id}` }),
        ...(isRepeat !== undefined && { text: isRepeat ? 'same' : `<${index}>` }),
      }));
      if (mergeAt === undefined) return messages;
      // What deleting either product does after a merge is tested by example.
      const later = messages.slice(mergeAt).filter(({ type }) => type !== 'product-deletion');
      const all = [
        ...messages.slice(0, mergeAt),
        { type: 'product-merge', productId: 'pot', into: 'kettle' },
        ...later,
      ];
      // An import is undone in every product that it wrote to.
      return all.flatMap((each) =>
        each.type === 'import-undo' ? PRODUCTS.map((productId) => ({ ...each, productId })) : each,
      );
    });
}

const anyMishap = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.record({ kind: fc.constantFrom('same batch', 'next batch', 'next batch', 'restart') }),
  },
  fc.record({ kind: fc.constant('redelivery'), picks: fc.array(fc.nat(), { minLength: 1, maxLength: 4 }) }),
  fc.record({
    kind: fc.constant('rebuild'),
    share: fc.constantFrom(0, 0.5, 0.8, 1),
    size: fc.constantFrom(1, 3, 100),
  }),
);

async function linesOf(driver) {
  const reviews = await Promise.all(PRODUCTS.map((productId) => currentOf(driver, productId)));
  return reviews.flat().map(lineOf).sort();
}

/** Sends a history with mishaps in between, and compares with the model after each. */
async function run(driver, history, mishaps) {
  const deliver = (values) => (driver.keepsLog ? driver.deliver(values) : driver.apply(values));
  const sent = [];
  const analysed = [];
  let delivered = 0;
  for (const [index, message] of history.entries()) {
    driver.time += MINUTE;
    sent.push({ message, at: driver.time });
    analysed.push(...(await driver.analyze([message])));
    const { kind, picks, share, size } = mishaps[index % mishaps.length];
    if (kind === 'same batch' && index < history.length - 1) continue;
    await deliver(analysed.slice(delivered));
    delivered = analysed.length;
    if (kind === 'restart') driver.restart();
    if (kind === 'redelivery') for (const pick of picks) await deliver([analysed[pick % delivered]]);
    if (kind === 'rebuild' && driver.keepsLog) await driver.rebuild(share, size);
    if (history[index + 1]?.type !== 'import-undo')
      expect(await linesOf(driver)).toEqual(expectedOf(sent).current);
  }
  return expectedOf(sent);
}

const KINDS = {
  'several sources, and none': { sources: [undefined, 'north', 'south'], imports: [] },
  'imports that are undone': { sources: ['north', 'south'], imports: ['a', 'b'] },
  'imports, and edits with no source': { sources: [undefined, 'north'], imports: ['a', 'b'] },
};

test.for(Object.keys(KINDS))(
  '%s: the reviews are those of the model, through redelivery, compaction and rebuilding',
  async (kind) => {
    const anyMishaps = fc.array(anyMishap, { minLength: 1, maxLength: 12 });
    await fc.assert(
      fc.asyncProperty(
        anyHistory(KINDS[kind]),
        anyMishaps,
        fc.boolean(),
        async (history, mishaps, keepsLog) => {
          const driver = keepsLog ? new LoggedDriver() : new Driver();
          const { current, ambiguous } = await run(driver, history, mishaps);
          expect(new Set(driver.deadLetters.map(({ origin }) => origin)).size).toBe(ambiguous.length);

          // Once nothing can be undone, the only words left anywhere are those of the reviews that count.
          driver.time += 10 * DAY;
          await driver.ranker.sweep(driver.time);
          if (keepsLog) await driver.rebuild(1, 5);
          expect(await linesOf(driver)).toEqual(current);
          const holdings = await Promise.all(PRODUCTS.map((productId) => holdingsOf(driver, productId)));
          const stored = holdings.flat().flatMap(({ versions }) => versions);
          expect(stored.filter(({ text }) => text)).toHaveLength(current.length);
          if (keepsLog) expect(driver.compacted).toHaveLength(stored.length);
        },
      ),
      { numRuns: RUNS },
    );
  },
  300_000,
);

test.for(Object.keys(KINDS))(
  '%s: a forecast holds what the model does, and stores nothing',
  async (kind) => {
    await fc.assert(
      fc.asyncProperty(anyHistory(KINDS[kind]), fc.nat(24), async (history, cut) => {
        const driver = new Driver();
        await driver.apply(await driver.analyze(history.slice(0, cut)));
        const before = await linesOf(driver);
        const forecast = new Forecast(driver.store, START);
        await forecast.add(history.slice(cut).map((message) => accept(message).submission));

        const lines = [];
        for (const productId of PRODUCTS) {
          for await (const page of forecast.held(productId))
            lines.push(...page.flatMap(({ review }) => (review ? lineOf(review) : [])));
        }
        expect(lines.sort()).toEqual(expectedOf(history.map((message) => ({ message, at: START }))).current);
        expect(await linesOf(driver)).toEqual(before);
      }),
      { numRuns: RUNS / 3 },
    );
  },
  300_000,
);
