import { describe, expect, it } from 'vitest';
import {
  eventually,
  jsonLines,
  jsonLinesFile,
  runCommand,
  scratchFolder,
  startServing,
} from '../support/command.ts';
import { dayTime, reviewOf } from '../support/opinions.ts';
import { opinionsOf } from './tables.ts';

const countsOf = ({ aspects }) => Object.fromEntries(aspects.map(({ id, reviews }) => [id, reviews]));

describe('rank', () => {
  const rank = async (lines, ...options) => {
    const input = lines.map((line) => `${typeof line === 'string' ? line : JSON.stringify(line)}\n`).join('');
    const result = await runCommand(['rank', '-', '--json', ...options], { input });
    return { ...result, rankings: jsonLines(result.stdout) };
  };

  it("takes another tagger's lines as they stand, and reports each bad one with its place", async () => {
    const { code, rankings, stderr } = await rank(
      [
        opinionsOf('1', 9, '+Battery_Life', { ratingScale: { min: 0, max: 10 } }),
        '{"productId":',
        opinionsOf('3', 9, '+lid'),
        { productId: 'kettle', id: '4', rating: 3, mentions: [{ aspect: 'lid', polarity: 'good' }] },
        { productId: 'kettle', id: '5', text: 'Not tagged yet.' },
        {
          productId: 7,
          id: 6,
          rating: null,
          mentions: [{ aspect: 'lid', polarity: 'negative', term: null }],
        },
        opinionsOf(undefined, 3, '+lid'),
      ],
      '--method',
      'hybrid',
    );
    expect(code).toBe(0);
    expect(rankings).toMatchObject([
      { type: 'ranking', productId: '7', method: 'hybrid', meanRating: null, aspects: [{ id: 'lid' }] },
      { productId: 'kettle', meanRating: 9, aspects: [{ id: 'Battery_Life' }] },
    ]);
    for (const cause of [
      /line 2: /,
      /line 3: rating/,
      /line 4: mentions.0.polarity/,
      /line 5: .*aspectrank tag/,
      /line 7: id/,
    ]) {
      expect(stderr).toMatch(cause);
    }
  });

  it('counts the latest version of each review, and none that is deleted', async () => {
    const { rankings } = await rank([
      opinionsOf('edited', 1, '-lid'),
      opinionsOf('edited', 5, '+price'),
      opinionsOf('stale', 4, '+spout', { createdAt: dayTime(1), updatedAt: dayTime(5) }),
      opinionsOf('stale', 1, '-lid', { createdAt: dayTime(1) }),
      { productId: 'kettle', id: 'deleted', deleted: true },
      opinionsOf('deleted', 1, '-lid', { createdAt: dayTime(2) }),
    ]);
    expect(rankings[0].reviews).toBe(2);
    expect(countsOf(rankings[0])).toEqual({ price: 1, spout: 1 });
  });

  it("follows a product's deletion, sources and dates far ahead as analyze does", async () => {
    const { rankings, stderr } = await rank([
      opinionsOf('gone', 1, '-lid'),
      opinionsOf('back', 1, '-lid', { updatedAt: dayTime(5) }),
      { type: 'product-deletion', productId: 'kettle' },
      opinionsOf('back', 4, '+spout', { createdAt: dayTime(1) }),
      opinionsOf('shared', 5, '+price', { source: 'north', updatedAt: '2088-01-01' }),
      opinionsOf('shared', 5, '+cord', { source: 'north', updatedAt: dayTime(1) }),
      opinionsOf('shared', 2, '-cord', { source: 'south' }),
      opinionsOf('shared', 1, '-lid'),
    ]);
    expect([rankings[0].reviews, countsOf(rankings[0])]).toEqual([3, { spout: 1, cord: 2 }]);
    expect(stderr).toMatch('"north" and "south"');
  });

  const dated = [
    opinionsOf('1', 1, '-lid', { createdAt: dayTime(0), source: 'shop', version: '1' }),
    opinionsOf('2', 4, '+price', { createdAt: dayTime(40), source: 'forum', version: '1' }),
    opinionsOf('3', 5, '+spout', { createdAt: dayTime(60), source: 'shop', version: '2' }),
  ];

  it.each([
    [['--window', '30d'], 3, { price: 1, spout: 1 }],
    [['--from', '2026-02', '--to', '2026-02'], 1, { price: 1 }],
    [['--source', 'shop', '--product-version', '1'], 1, { lid: 1 }],
  ])('ranks only %j', async (options, reviews, counts) => {
    const [ranking] = (await rank(dated, ...options)).rankings;
    expect([ranking.reviews, countsOf(ranking)]).toEqual([reviews, counts]);
  });

  it('fails on nothing usable or an empty slice, and refuses a bad date', async () => {
    const results = await Promise.all([
      rank(['[]']),
      rank(dated, '--product', 'toaster'),
      rank(dated, '--to', 'May'),
    ]);
    expect(results.map(({ code, stdout }) => [code, stdout])).toEqual([
      [1, ''],
      [1, ''],
      [2, ''],
    ]);
  });
});

describe('compare', () => {
  const reviews = Array.from({ length: 160 }, (_, index) => {
    const late = index >= 80;
    const broken = index % 8 < (late ? 7 : 1);
    const fields = {
      rating: (broken ? 1 : 4) + (index % 2),
      createdAt: dayTime(index),
      version: late ? '2' : '1',
    };
    return reviewOf(
      `r${index}`,
      { screen: broken ? 'negative' : 'positive' },
      { ...fields, category: 'kitchen' },
    );
  });
  const others = reviews.slice(0, 60).map((review) => ({ ...review, productId: 'toaster' }));
  const compare = (...options) =>
    runCommand([
      'compare',
      jsonLinesFile([...reviews, ...others]),
      '--analyzer',
      'classic',
      '--threads',
      '1',
      ...options,
    ]);
  const sizesOf = ({ stdout }) => jsonLines(stdout).map(({ a, b }) => [a.ranking.reviews, b.ranking.reviews]);

  it('shows two versions, and stars what differs', async () => {
    const { stdout } = await compare('--by', 'version', '--product', 'kettle');
    expect(stdout).toMatch(
      /A +kettle, version 1 +80 reviews\nB +kettle, version 2 +80 reviews\n.*beyond noise/,
    );
    expect(stdout).toMatch(/screen .* 13% +88% \*\n/);
  });

  it.each([
    [[], [[160, 60]]],
    [
      ['--by', 'category'],
      [
        [160, 60],
        [60, 160],
      ],
    ],
    [['--by', 'period', '--a', '2026-01', '--b', '2026-04..'], [[31, 70]]],
    [['--by', 'period', '--window', '20d', '--product', 'kettle'], [[21, 20]]],
  ])('makes the sides for %j', async (options, sizes) => {
    expect(sizesOf(await compare('--json', ...options))).toEqual(sizes);
  });

  it('says what is wrong with a choice', async () => {
    expect(await compare('--a', 'mixer')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/"mixer".*kettle, toaster/),
    });
    expect(await compare('--by', 'period', '--a', '2026')).toMatchObject({ code: 2, stdout: '' });
  });

  it('gets the same answer from a server as from the file', async () => {
    const { url } = await startServing([
      'serve',
      '--data',
      scratchFolder(),
      '--analyzer',
      'classic',
      '--threads',
      '1',
    ]);
    await runCommand(['feed', jsonLinesFile(reviews), '--url', url]);
    const options = ['--by', 'version', '--product', 'kettle', '--json'];
    const expected = jsonLines((await compare(...options)).stdout);
    expect(expected).toHaveLength(1);
    await eventually(async () =>
      expect(jsonLines((await runCommand(['compare', '--url', url, ...options])).stdout)).toEqual(expected),
    );
  });
});
