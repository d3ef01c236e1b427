import fc from 'fast-check';
import { expect, test } from 'vitest';
import { importFile } from '../../src/imports/import-file.ts';
import { Imports } from '../../src/imports/imports.ts';
import { fileReader } from '../../src/intake/read-files.ts';
import { Forecast } from '../../src/ledger/forecast.ts';
import { MemoryStore } from '../../src/store/memory.ts';
import { exportOf, range, review, sourceOf } from './doors.ts';

/** How an export may name review `n`, which stands in its row `index`. */
const NUMBERINGS = {
  none: undefined,
  rows: (_n, index) => index + 1,
  shop: (n) => `R${n}`,
  otherShop: (n) => `S${1000 - n}`,
};

const file = fc.record({
  from: fc.integer({ min: 1, max: 12 }),
  length: fc.integer({ min: 1, max: 8 }),
  numbering: fc.constantFrom(...Object.keys(NUMBERINGS)),
  isRestyled: fc.boolean(),
});
const step = fc.oneof(
  { arbitrary: fc.record({ file }), weight: 4 },
  { arbitrary: fc.record({ undo: fc.nat() }), weight: 1 },
  { arbitrary: fc.record({ remove: fc.nat() }), weight: 1 },
);

const numbersOf = ({ from, length }) => range(from, from + length - 1);
const numberOf = ({ text }) => Number(/\d+/.exec(text)[0]);
const sorted = (numbers) => [...numbers].sort((a, b) => a - b);

function contentOf(file) {
  // Like words under one id are an edit by the rules, so these reviews share none.
  const content = exportOf(numbersOf(file), NUMBERINGS[file.numbering]).replace(
    /The .* (\d+) days of use/g,
    'lid$1 broke$1 in$1 days$1',
  );
  return sourceOf('k.csv', file.isRestyled ? content.replaceAll(' ', '\u00a0 ') : content);
}

/** A service whose workers never run: all that it holds is accepted and not yet applied. */
function idleService() {
  const [records, entries] = [[], []];
  return new Imports({
    imports: {
      append: async (json) => void entries.push({ json, next: entries.length + 1 }),
      read: async (from) => entries.slice(from),
    },
    async submit(submitted) {
      for (const { submission } of submitted)
        records.push({ value: JSON.stringify(submission), acceptedAt: Date.now(), offset: records.length });
    },
    pending: async function* () {
      yield records;
    },
    products: async () => [],
    storeOf: async () => new MemoryStore(),
  });
}

async function reviewsIn(imports) {
  const reviews = [];
  for await (const page of imports.held(['k'], []))
    reviews.push(...page.reviews.filter(({ deleted }) => !deleted));
  return reviews;
}

test('a service holds each review of the imports that stand once, unless it was deleted, and its receipts say so', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 8, size: 'max' }), async (steps) => {
      const imports = idleService();
      const standing = new Map();
      const deleted = new Set();
      const expected = () => new Set([...standing.values()].flat().filter((n) => !deleted.has(n)));
      for (const { file, undo, remove } of steps) {
        const before = expected();
        if (file) {
          const numbers = numbersOf(file);
          const preview = await importFile(contentOf(file), imports, { preview: true });
          const receipt = await importFile(contentOf(file), imports);
          standing.set(receipt.id, numbers);
          expect(receipt).toEqual({ ...preview, id: receipt.id });
          expect(receipt).toMatchObject({
            added: expected().size - before.size,
            changed: 0,
            unchanged: numbers.filter((n) => before.has(n)).length,
            skipped: numbers.filter((n) => deleted.has(n)).length,
          });
        } else if (undo !== undefined && standing.size > 0) {
          const id = [...standing.keys()][undo % standing.size];
          await imports.undo(id);
          standing.delete(id);
        } else if (remove !== undefined && before.size > 0) {
          const held = (await reviewsIn(imports))[remove % before.size];
          await imports.submit([{ type: 'review', productId: 'k', id: held.id, deleted: true }]);
          deleted.add(numberOf(held));
        }
        expect(sorted((await reviewsIn(imports)).map(numberOf))).toEqual(sorted(expected()));
      }
    }),
    { numRuns: 150 },
  );
});

test('a job counts each review of its files once, whatever their order and numbering', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(file, { minLength: 1, maxLength: 5 }), async (files) => {
      const read = fileReader(files.length);
      const forecast = new Forecast();
      for (const each of files)
        for await (const { submissions } of read(contentOf(each), {})) await forecast.add(submissions);
      const dates = [];
      for await (const page of forecast.held('k'))
        dates.push(...page.map((held) => held.review.createdAt.slice(0, 10)));
      expect(dates.sort()).toEqual(sorted(new Set(files.flatMap(numbersOf))).map((n) => review(n).date));
    }),
    { numRuns: 150 },
  );
});
