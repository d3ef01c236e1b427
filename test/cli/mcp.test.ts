import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { TENT } from '../browser/themed.ts';
import {
  eventually,
  jsonLines,
  jsonLinesFile,
  runCommand,
  scratchFolder,
  startServing,
} from '../support/command.ts';
import { MAIN } from '../support/main.ts';

async function connect(...args) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [MAIN, 'mcp', ...args], stderr: 'ignore' }),
  );
  onTestFinished(() => client.close());
  return {
    tools: async () => (await client.listTools()).tools,
    async call(name, given = {}) {
      const { content, isError, structuredContent } = await client.callTool({ name, arguments: given });
      if (isError) throw new Error(content[0].text);
      expect(JSON.parse(content[0].text)).toEqual(structuredContent);
      return structuredContent;
    },
  };
}

const [{ productId }] = TENT;

test("an assistant gets a file's exact counts, and the reviews behind them in pages that fit", async () => {
  const long = Array.from({ length: 60 }, (_, n) => ({
    productId: 'essays',
    id: `e${n}`,
    rating: 3,
    text: `Essay ${n}. ${'It is a thing. '.repeat(300)}`,
  }));
  const file = jsonLinesFile([...TENT, ...long]);
  const { tools, call } = await connect(file);
  expect((await tools()).filter(({ annotations }) => !annotations.readOnlyHint)).toEqual([]);
  expect((await call('list_products', { search: productId })).items).toMatchObject([
    { productId, reviews: TENT.length },
  ]);

  const [printed] = jsonLines(
    (await runCommand(['themes', file, '--product', productId, '--json', '--members'])).stdout,
  );
  const { themes } = await call('get_themes', { productId });
  const figures = ({ id, name, reviews, cost }) => ({ id, name, reviews, cost });
  expect(themes.map(figures)).toEqual(printed.themes.map(figures));
  const behind = await call('find_reviews', { productId, theme: themes[0].id, limit: 100 });
  expect(behind.items.map(({ id }) => id).sort()).toEqual(printed.themes[0].reviewIds);

  const [aspect] = (await call('get_ranking', { productId })).aspects;
  expect((await call('find_reviews', { productId, aspect: aspect.id, polarity: 'negative' })).total).toBe(
    aspect.negative,
  );
  expect(await call('find_reviews', { productId, aspect: aspect.id.toUpperCase() })).toMatchObject({
    total: 0,
    note: expect.stringContaining('get_ranking'),
  });
  const { items: days } = await call('get_trends', { productId, period: 'day', limit: 100 });
  expect(days.reduce((sum, { reviews }) => sum + reviews, 0)).toBe(TENT.length);
  const { from, to } = await call('list_slices', { productId });
  const { explanation } = await call('explain_change', {
    productId,
    a: { from, to: days[2].start.slice(0, 10) },
    b: { from: days[1].start, to },
  });
  expect(explanation.parts.reduce((sum, { stars }) => sum + stars, 0)).toBeCloseTo(explanation.change, 2);
  expect(
    (await call('answer_question', { productId, question: 'What do people say about the zipper?' })).sentences
      .length,
  ).toBeGreaterThan(0);
  expect(await call('get_alerts', { productId: 'essays', from: '2026' })).toEqual({
    total: 0,
    next: null,
    items: [],
  });

  const ids = [];
  for (let offset = 0; offset !== null; ) {
    const page = await call('find_reviews', { productId: 'essays', offset, limit: 5000 });
    expect(JSON.stringify(page).length).toBeLessThan(25_000);
    ids.push(...page.items.map(({ id }) => id));
    offset = page.next;
  }
  expect(ids.sort()).toEqual(long.map(({ id }) => id).sort());

  await expect(call('get_ranking', { productId: 'nothing' })).rejects.toThrow(
    'There is no product "nothing"',
  );
  await expect(call('get_ranking', { productId, since: '2026' })).rejects.toThrow('since');
});

test("only with --write can an assistant rename, merge and define a server's themes", async () => {
  const { url } = await startServing([
    'serve',
    '--data',
    scratchFolder(),
    '--threads',
    '1',
    '--write-token',
    'sesame-sesame-sesame',
  ]);
  const access = ['--url', url, '--token', 'sesame-sesame-sesame'];
  await runCommand(['feed', jsonLinesFile(TENT), ...access]);
  const reader = await connect(...access);
  await expect(reader.call('define_theme', { productId, name: 'anything' })).rejects.toThrow('not found');

  const { call } = await connect(...access, '--write');
  const problems = async () => (await call('get_themes', { productId, kind: 'problem' })).themes;
  await eventually(async () => expect((await call('get_themes', { productId })).reviews).toBe(TENT.length));
  const [first, second, third] = await problems();
  await Promise.all([
    call('merge_themes', { productId, themes: [first.id, second.id], name: 'falls apart' }),
    call('rename_theme', { productId, theme: third.id, name: 'the third' }),
    call('define_theme', { productId, name: 'double charge', examples: ['My card was charged twice'] }),
  ]);
  await eventually(async () => {
    const named = Object.fromEntries(
      (await problems()).map(({ name, id, reviews }) => [name, { id, reviews }]),
    );
    expect(named).toMatchObject({
      'falls apart': { id: first.id, reviews: first.reviews + second.reviews },
      'the third': { id: third.id, reviews: third.reviews },
      'double charge': { reviews: 1 },
    });
  });
  await expect(call('rename_theme', { productId, theme: 'none', name: 'a name' })).rejects.toThrow(
    'no theme with the id',
  );
  await expect(call('define_theme', { productId, name: 'the third' })).rejects.toThrow(
    'already have a theme named',
  );
});

test.each([
  [['missing.csv'], 1, 'cannot read missing.csv'],
  [['-'], 2, 'Standard input carries the protocol'],
  [['reviews.csv', '--write'], 2, '--write needs --url'],
])('mcp %j ends with its cause', async (args, code, cause) => {
  expect(await runCommand(['mcp', ...args])).toMatchObject({
    code,
    stdout: '',
    stderr: expect.stringContaining(cause),
  });
});
