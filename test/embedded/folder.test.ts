import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openFolder } from '../../src/runtime/embedded/folder.ts';
import {
  eventually,
  jsonLines,
  jsonLinesFile,
  runCommand,
  scratchFolder,
  startCommand,
  startServing,
} from '../support/command.ts';
import { MAIN } from '../support/main.ts';
import { reviewOf } from '../support/opinions.ts';

const LIGHT = { ASPECTRANK_ANALYZER: 'classic', ASPECTRANK_THREADS: '1' };
const serve = (folder) => startServing(['serve', '--data', folder], LIGHT);
const hundred = (batch) =>
  Array.from({ length: 100 }, (_, n) => reviewOf(`r${batch}-${n}`, { lid: 'negative' }));

async function call({ url }, path, body?) {
  const init = body && {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  };
  const response = await fetch(url + path, init);
  return { ...(await response.json()), code: response.status };
}
const post = (server, reviews) => call(server, '/v1/reviews', reviews);
const ranking = (server) => call(server, '/v1/products/kettle/ranking');
const expectReviews = (server, reviews) =>
  eventually(async () => expect(await ranking(server)).toMatchObject({ reviews }));

function stop({ child, exited }) {
  child.kill('SIGTERM');
  return exited;
}

/** To the server, a limit on the size of its files is a disk that is full. */
const limitFiles = ({ child }, bytes) =>
  execFileSync('prlimit', ['--pid', String(child.pid), `--fsize=${bytes}:`]);

describe('on a full disk', () => {
  /** Posts until the server refuses, and then until the reviews that it has accepted cannot be applied. */
  async function filled(folder) {
    const server = await serve(folder);
    await post(server, hundred(0));
    await expectReviews(server, 100);
    limitFiles(server, statSync(join(folder, 'data.mdb')).size + 200_000);
    let accepted = 100;
    await eventually(async () => {
      const { code, error } = await post(server, hundred(accepted));
      if (code === 202) accepted += 100;
      expect([code, error?.message]).toEqual([503, expect.stringMatching(/data folder.*disk may be full/)]);
      expect(await call(server, '/readyz')).toMatchObject({ code: 503, error });
    });
    return { server, accepted };
  }

  test('writes are refused and reads served, and with room again all that was accepted counts', async () => {
    const { server, accepted } = await filled(scratchFolder());
    expect(await ranking(server)).toMatchObject({ code: 200 });
    expect(await call(server, '/v1/products/kettle/aspects/lid/mentions')).toMatchObject({ code: 200 });

    limitFiles(server, 'unlimited');
    await expectReviews(server, accepted);
    await eventually(async () => expect(await post(server, hundred('last'))).toMatchObject({ code: 202 }));
    await expectReviews(server, accepted + 100);
    expect(await call(server, '/readyz')).toMatchObject({ code: 200 });
    expect(await (await fetch(`${server.url}/metrics`)).text()).toContain('consumer_lag_messages 0\n');
  });

  test('a new folder is refused with the cause, before LMDB has made any file in it', () => {
    const folder = scratchFolder();
    const command = ['--fsize=4096', process.execPath, MAIN, 'serve', '--port', '0', '--data', folder];
    const { status, stderr } = spawnSync('prlimit', command, { env: { ...process.env, ...LIGHT } });
    expect([status, String(stderr)]).toEqual([1, expect.stringMatching(/Cannot use .* Check the room/)]);
    expect(readdirSync(folder)).toEqual([]);
  });

  test('a log that cannot be written does not end the service', async () => {
    const folder = scratchFolder();
    const args = [MAIN, 'serve', '--port', '0', '--data', folder];
    const log = openSync(join(folder, 'log'), 'a');
    const child = spawn(process.execPath, args, {
      env: { ...process.env, ...LIGHT },
      stdio: ['ignore', 'pipe', log],
    });
    onTestFinished(() => void child.kill('SIGKILL'));
    const [url] = /http:\S+/.exec(await once(child.stdout, 'data'));
    await post({ url }, hundred(0));
    await expectReviews({ url }, 100);
    limitFiles({ child }, 1);
    for (const batch of [1, 2, 3]) expect(await post({ url }, hundred(batch))).toMatchObject({ code: 503 });
    expect(await stop({ child, exited: once(child, 'exit') })).toEqual([0, null]);
  });

  test('a server starts and serves reads, though it has no room to erase what was deleted', async () => {
    const folder = scratchFolder();
    const before = await serve(folder);
    await post(before, hundred(0));
    await post(before, [{ productId: 'kettle', id: 'r0-0', deleted: true }]);
    await expectReviews(before, 99);
    before.child.kill('SIGKILL');
    await before.exited;

    const server = startCommand(['serve', '--port', '0', '--data', folder], LIGHT);
    limitFiles(server, 30_000);
    await eventually(() =>
      expect(server.stderr).toMatch(/could not be erased.*Started.*could not be erased/s),
    );
    await expectReviews({ url: /http:\S+/.exec(server.stdout)[0] }, 99);
    expect(await stop(server), server.stderr).toBe(0);
  });

  test('SIGTERM ends the server cleanly, and the next one counts all that was accepted', async () => {
    const folder = scratchFolder();
    const { server, accepted } = await filled(folder);
    expect(await stop(server), server.stderr).toBe(0);
    await expectReviews(await serve(folder), accepted);
  });
});

describe('a data file', () => {
  async function stored() {
    const folder = await openFolder(scratchFolder());
    const notes = folder.database('notes', {})();
    for (let n = 0; n < 20; n++) await folder.write(() => notes.put(n, 'x'.repeat(20_000)));
    return { folder, notes, file: join(folder.path, 'data.mdb') };
  }

  test.for([
    ['cut to half', (file) => truncateSync(file, Math.floor(statSync(file).size / 8192) * 4096), 'cut short'],
    ['short of a few bytes', (file) => truncateSync(file, statSync(file).size - 10), 'cut short'],
    ['cut within its header', (file) => truncateSync(file, 100), 'not an LMDB file'],
    ['cut to nothing', (file) => truncateSync(file, 0), 'empty'],
    ['that is something else', (file) => writeFileSync(file, 'id,text\n'.repeat(5000)), 'not an LMDB file'],
  ])('%s is refused with the remedy, and left as it is', async ([, damage, cause]) => {
    const { folder, file } = await stored();
    await folder.close();
    damage(file);
    const before = readFileSync(file);
    await expect(openFolder(folder.path)).rejects.toThrow(new RegExp(`data.mdb: .*${cause}.*backup`));
    expect(readFileSync(file).equals(before)).toBe(true);
  });

  test('that lacks only pages which were never used is opened', async () => {
    const { folder, notes, file } = await stored();
    await folder.write(() => {
      notes.put('passing', 'x'.repeat(2_000_000));
      notes.remove('passing');
    });
    const { lastPageNumber, pageSize } = notes.getStats();
    await folder.close();
    expect(statSync(file).size).toBeLessThan(lastPageNumber * pageSize);
    await (await openFolder(folder.path)).close();
  });

  test('that is damaged ends `serve` and `backup` with 1, before either says that all is well', async () => {
    const { folder, file } = await stored();
    await folder.close();
    truncateSync(file, statSync(file).size / 2);
    for (const command of [
      ['serve', '--port', '0'],
      ['backup', join(folder.path, 'copy')],
    ]) {
      expect(await runCommand([...command, '--data', folder.path], { env: LIGHT })).toEqual({
        code: 1,
        stdout: '',
        stderr: expect.stringMatching(/^error: Cannot open .*cut short/),
      });
    }
  });
});

test('a backup that is taken amid writes holds all that was accepted before it, and replaces nothing', async () => {
  const [folder, backups] = [scratchFolder(), scratchFolder()];
  const copy = join(backups, 'monday');
  const server = await serve(folder);
  for (const batch of [0, 1, 2]) await post(server, hundred(batch));
  const backingUp = runCommand(['backup', copy, '--data', folder]);
  let done = false;
  backingUp.finally(() => {
    done = true;
  });
  for (let n = 0; !done; n++) await post(server, [reviewOf(`o${n}`, {}, { productId: 'other' })]);
  expect(await backingUp).toMatchObject({ code: 0, stderr: '' });
  expect(readdirSync(backups)).toEqual(['monday']);

  await expectReviews(await serve(copy), 300);
  await expectReviews(server, 300);
  expect(await runCommand(['backup', copy, '--data', folder])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('exists'),
  });
  expect((await runCommand(['backup', join(backups, 'b'), '--data', join(backups, 'absent')])).code).toBe(1);
  expect(existsSync(join(backups, 'absent'))).toBe(false);
});

test('dead letters are re-sent to a running server, and to a stopped one, without undoing a later edit', async () => {
  const folder = scratchFolder();
  const server = await serve(folder);
  await post(server, [reviewOf('edited', {}, { rating: 5 })]);
  await expectReviews(server, 1);
  const yesterday = Date.now() - 86_400_000;
  const letters = ['edited', 'lost', 'faulty'].map((id, offset) => ({
    type: 'dead-letter',
    stage: 'analyzer',
    origin: `reviews@${offset}`,
    cause: 'the analyzer failed',
    at: new Date().toISOString(),
    stamp: [yesterday, yesterday, offset],
    value: JSON.stringify(reviewOf(id, {}, { rating: id === 'faulty' ? 9 : 1 })),
  }));
  writeFileSync(join(folder, 'dead-letters.jsonl'), readFileSync(jsonLinesFile(letters)));
  const resend = async (...args) =>
    jsonLines((await runCommand(['dead-letters', 'resend', ...args, '--json', '--data', folder])).stdout);

  expect(await resend()).toEqual([{ resent: 2, unusable: 1 }]);
  await eventually(async () => expect(await ranking(server)).toMatchObject({ reviews: 2, meanRating: 3 }));

  await stop(server);
  const corrected = { ...letters[2], value: letters[2].value.replace(':9', ':3') };
  expect(await resend(jsonLinesFile([corrected]))).toEqual([{ resent: 1, unusable: 0 }]);
  await expectReviews(await serve(folder), 3);
  expect(readdirSync(folder).filter((name) => name.startsWith('inbox'))).toEqual([]);
});
