import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { sampleReviews } from '../../src/cli/sample.ts';
import { Opinions } from '../../src/messages/opinions.ts';
import { Publication } from '../../src/messages/publication.ts';
import { eventually, jsonLines, jsonLinesFile, runCommand, startCommand } from '../support/command.ts';
import { dayTime, reviewOf } from '../support/opinions.ts';
import { expectSameRanking } from '../support/rankings.ts';

const SAMPLE = sampleReviews(Date.UTC(2026, 5, 1));

/** Everyone mentions the price, but only the lid moves the rating. */
const KETTLE = Array.from({ length: 120 }, (_, id) => {
  const lid = id % 4 === 0 ? 'negative' : id % 4 === 1 ? 'positive' : undefined;
  const stances = { price: id % 3 === 0 ? 'negative' : 'positive', ...(lid && { lid }) };
  return reviewOf(`r${id}`, stances, {
    rating: { negative: 1, positive: 5 }[lid] ?? 3,
    createdAt: dayTime(id),
  });
});

test('what moves the rating comes before what is merely mentioned', async () => {
  const { code, stdout } = await runCommand(['analyze', jsonLinesFile(KETTLE)]);
  expect(code).toBe(0);
  expect(stdout).toMatch(/120 reviews · ★ 3\.00 of 5/);
  expect(stdout).toMatch(/1 +lid +█+ .* 30 +30\n +lid is terrible \(30\)\n +2 +price .* 80 +40\n/);
  expect(stdout).toMatch(/“The lid is/);
});

test('the output is the same on one thread and on two, and fits the schemas', async () => {
  const file = jsonLinesFile(SAMPLE);
  const [one, two] = await Promise.all(
    ['1', '2'].map((threads) => runCommand(['analyze', file, '--json', '--threads', threads])),
  );
  expect(two.stdout).toBe(one.stdout);
  const types = jsonLines(one.stdout).map((message) => Publication.parse(message).type);
  expect(new Set(types)).toEqual(new Set(['ranking', 'summary', 'themes', 'alert']));
});

test('tag keeps the order and the offsets, and rank makes of it what analyze does', async () => {
  const reviews = SAMPLE.slice(0, 500);
  const file = jsonLinesFile([
    ...reviews,
    { productId: reviews[0].productId, id: reviews[0].id, deleted: true },
  ]);
  const tagged = await runCommand(['tag', file, '--json']);
  const opinions = jsonLines(tagged.stdout)
    .slice(0, -1)
    .map((line) => Opinions.parse(line));
  expect(opinions.map(({ id }) => id)).toEqual(reviews.map(({ id }) => id));
  opinions.forEach(({ mentions }, index) => {
    for (const { field, from, to, term } of mentions)
      expect(reviews[index][field].slice(from, to)).toBe(term);
  });

  const ranked = jsonLines((await runCommand(['rank', '-', '--json'], { input: tagged.stdout })).stdout);
  const analyzed = jsonLines((await runCommand(['analyze', file, '--json'])).stdout).filter(
    ({ type }) => type === 'ranking',
  );
  expect(analyzed).toHaveLength(ranked.length);
  for (const ranking of analyzed)
    expectSameRanking(
      ranked.find(({ productId }) => productId === ranking.productId),
      ranking,
    );
});

test('--window ranks the last stretch of review time, and --csv gives a row per aspect', async () => {
  const file = jsonLinesFile(KETTLE);
  const [ranking] = jsonLines((await runCommand(['analyze', file, '--json', '--window', '11d'])).stdout);
  expect(ranking).toMatchObject({
    reviews: 120,
    ratedReviews: 12,
    window: { from: dayTime(108), to: dayTime(119), reviews: 12 },
  });
  expect((await runCommand(['analyze', file, '--csv'])).stdout).toMatch(
    /^productId,rank,aspect.*\n"kettle",1,"lid",.*\n"kettle",2,"price",.*\n$/,
  );
});

test("users' text cannot steer the terminal", async () => {
  const hostile = '\x1b]0;x\x07\x9b2J\u202e';
  const review = {
    productId: `a${hostile}`,
    productName: hostile,
    id: hostile,
    text: `The lid ${hostile} is terrible.`,
  };
  const file = jsonLinesFile([review, { productId: 'a', rating: 3, createdAt: hostile }]);
  for (const command of ['analyze', 'tag', 'read']) {
    const { stdout, stderr } = await runCommand([command, file]);
    expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
  }
});

test.each([
  [['--version'], 0],
  [['analyze', '--help'], 0],
  [['analyze', 'no-such-file.csv'], 1],
  [['analyze', '-'], 1],
  [[], 2],
  [['analyse'], 2],
  [['analyze'], 2],
  [['analyze', '-', '--window', 'soon'], 2],
])('aspectrank %j exits with %i, and shows no stack', async (args, expected) => {
  const { code, stderr } = await runCommand(args);
  expect(code).toBe(expected);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('a closed pipe ends the command quietly', async () => {
  const tag = startCommand(['tag', jsonLinesFile(SAMPLE), '--json']);
  tag.child.stdout.once('data', () => tag.child.stdout.destroy());
  expect(await tag.exited).toBe(0);
  expect(tag.stderr).not.toMatch(/error|EPIPE/i);
});

test('tag loses no review when a worker is killed', async () => {
  const reviews = [0, 1, 2].flatMap((copy) =>
    SAMPLE.map((review) => ({ ...review, id: `${review.id}-${copy}` })),
  );
  const running = startCommand(['tag', jsonLinesFile(reviews), '--json', '--threads', '2']);
  const worker = await eventually(() => {
    expect(running.stdout.split('\n').length).toBeGreaterThan(reviews.length / 2);
    return Number(execFileSync('pgrep', ['-P', String(running.child.pid)]));
  });
  process.kill(worker, 'SIGKILL');
  expect(await running.exited).toBe(0);
  expect(jsonLines(running.stdout).map(({ id }) => id)).toEqual(reviews.map(({ id }) => id));
});
