import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, it } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'aspectrank-read-'));
afterAll(() => rmSync(folder, { recursive: true }));
writeFileSync(
  join(folder, 'kettle.csv.gz'),
  gzipSync('Body,Stars,Date\nFine,4,2024-03-25\n,,2024-03-26\nLeaks,1,2024-04-02'),
);
const TWO_PRODUCTS = 'productId,text\nkettle,Fine\ntoaster,Burns';

const read = (words, input = '') =>
  spawnSync(process.execPath, [resolve('dist/cli/main.js'), 'read', ...words], {
    cwd: folder,
    input,
    encoding: 'utf8',
  });

it('shows figures on standard output, and columns and bad rows on standard error', () => {
  const { status, stdout, stderr } = read(['kettle.csv.gz']);
  expect(status).toBe(0);
  expect(stdout).toContain(
    '2 reviews of 1 product\n2 rated from 1 to 5, mean 2.50\nwritten from 2024-03-25 to 2024-04-02',
  );
  expect(stderr).toMatch(
    /text = "Body".*so it is "kettle".*line 3: a review needs.*1 row could not be used/s,
  );
});

it('counts what is left after edits, deletions and repeats, as analyze does', () => {
  const messages =
    'productId,id,text,rating,deleted\np,a,Old,1,\np,a,New,5,\np,b,Gone,1,\np,b,,,true\np,c,Fine,4,';
  expect(read(['-'], messages).stdout).toContain(
    '2 reviews of 1 product\n1 deletion\n2 rated from 1 to 5, mean 4.50',
  );
  const repeats = 'review_id,body,stars\nr1,Fine,4\nr2,Leaks,1\nr1,Fine,4';
  expect(read(['-'], repeats).stdout).toContain('2 reviews of 1 product\n2 rated from 1 to 5, mean 2.50');
});

it('prints only JSON Lines with --json, from files and standard input, of one product', () => {
  const { stdout } = read(['kettle.csv.gz', '-', '--json', '--product', 'toaster'], TWO_PRODUCTS);
  const reviews = stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(reviews.map(({ productId, text }) => `${productId} ${text}`)).toEqual([
    'toaster Fine',
    'toaster Leaks',
    'toaster Burns',
  ]);
});

it.each([
  [['-'], '', 1, 'no usable row'],
  [['missing.csv'], '', 1, 'cannot read missing.csv'],
  [['-', '--product', 'oven'], TWO_PRODUCTS, 1, 'kettle, toaster'],
  [['-', '--scale', 'big'], TWO_PRODUCTS, 2, 'as in 1-10'],
])('fails with the cause: %j', (words, input, status, cause) => {
  expect(read(words, input)).toMatchObject({ status, stdout: '', stderr: expect.stringContaining(cause) });
});
