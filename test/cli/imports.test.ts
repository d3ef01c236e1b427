import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { countsOf, exportOf, importing, range } from '../imports/doors.ts';
import { eventually, jsonLines, runCommand, scratchFolder, startCommand } from '../support/command.ts';

const byRow = (_n, index) => index + 1;

function filesOf(contents) {
  const folder = scratchFolder();
  return Object.entries(contents).map(([name, content]) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  });
}

const months = () =>
  filesOf({ 'k-2026-01.csv': exportOf(range(1, 6), byRow), 'k-2026-02.csv': exportOf(range(4, 9), byRow) });

test('feed previews, prints a receipt, and its import can be listed and undone', async () => {
  const { url, holds } = await importing();
  const run = async (...args) => (await runCommand([...args, '--url', url])).stdout;
  const [january, february] = months();
  expect(await run('feed', january, '--preview')).toMatch(/nothing stored.*2\/5 +2025-01-01.*6 added/s);
  const [totals] = jsonLines(await run('feed', january, february, '--json'));
  expect(totals).toMatchObject({
    accepted: 12,
    added: 9,
    unchanged: 3,
    imports: [{ added: 6 }, { added: 3 }],
  });
  expect(await run('imports')).toMatch(
    /k-2026-02.csv +3 added, 0 changed, 3 unchanged, 0 skipped\n.*k-2026-01/,
  );
  expect(await run('imports', 'undo', totals.imports[1].id)).toContain('undone');
  await holds((products) => expect(countsOf(products)).toEqual({ k: 6 }));
});

test('feed sends the messages of a pipe as they come', async () => {
  const { url, ranked } = await importing();
  const feeding = startCommand(['feed', '-', '--url', url]);
  for (const count of [1, 2]) {
    feeding.child.stdin.write('{"productId":"k","rating":5}\n');
    await ranked(count, 'k');
  }
  feeding.child.stdin.end();
  expect([await feeding.exited, feeding.stdout]).toEqual([0, expect.stringContaining('2 added')]);
});

test('products are renamed, merged and deleted, and a mistyped id is an error', async () => {
  const { url, upload, holds } = await importing();
  const run = (...args) => runCommand(['products', ...args, '--url', url]);
  await upload(
    'a.csv',
    exportOf([1, 2], (n) => `R${n}`),
  );
  await upload('b.csv', exportOf([3]));
  await run('rename', 'b', 'Brio');
  await run('merge', 'a', 'b');
  await holds((products) => expect(countsOf(products)).toEqual({ b: 3 }));
  await run('delete', 'b', '--review', 'R1');
  await eventually(async () => expect((await run()).stdout).toMatch(/ 2 +3.50 +b +Brio/));
  expect((await run('delete', 'c')).code).toBe(1);
  await run('delete', 'b');
  await holds((products) => expect(products).toEqual({}));
});

test("read counts a job's files together, and passes no row number on as an id", async () => {
  const reviews = jsonLines((await runCommand(['read', ...months(), '--json'])).stdout);
  const ids = new Set(reviews.map(({ id }) => id));
  expect([...ids]).toEqual(range(1, 9).map(() => expect.stringMatching(/^[\da-f]{20}$/)));
});

test('--report never writes over a file of reviews', async () => {
  const [january, february] = months();
  const link = join(scratchFolder(), 'page.html');
  symlinkSync(february, link);
  for (const path of [january, link]) {
    const before = readFileSync(path, 'utf8');
    const { code, stderr } = await runCommand(['analyze', '--report', path, february]);
    expect([code, stderr, readFileSync(path, 'utf8')]).toEqual([
      2,
      expect.stringContaining('--report'),
      before,
    ]);
  }
});
