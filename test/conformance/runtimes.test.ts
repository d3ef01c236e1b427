/** What the stages may count on, whichever runtime is beneath them. */
import fc from 'fast-check';
import { firstValueFrom, lastValueFrom, merge, ReplaySubject, toArray } from 'rxjs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ProductMemory } from '../../src/pipeline/loaded-products.ts';
import { reprocess } from '../../src/pipeline/reprocess.ts';
import { RefreshBudget } from '../../src/pipeline/schedule.ts';
import { rankerSettings } from '../../src/pipeline/settings.ts';
import { analyzerRole, rankerRole, runToEnd } from '../../src/pipeline/topology.ts';
import { Queries } from '../../src/queries/queries.ts';
import { SILENT } from '../../src/runtime/distributed/client.ts';
import { openDistributed } from '../../src/runtime/distributed/runtime.ts';
import { openEmbedded } from '../../src/runtime/embedded/runtime.ts';
import { newPrefix } from '../distributed/support/deployment.ts';
import {
  accepted,
  addressesOf,
  generatedReviews,
  incidentReviews,
  useServers,
} from '../distributed/support/fixtures.ts';
import { eventually, jsonLines, runCommand, scratchFolder } from '../support/command.ts';
import { anyStances, dayTime, plainAnalyzer, reviewOf } from '../support/opinions.ts';
import { expectSameRanking } from '../support/rankings.ts';

const monitor = {
  rejected() {},
  failed(_productId, error) {
    throw error;
  },
};
const entriesOf = (submissions) => submissions.map((submission) => ({ submission }));
const next = async (batches) => (await batches[Symbol.asyncIterator]().next()).value;

async function entriesIn(tables, table) {
  const entries = new Map();
  for await (const page of tables.scan(table)) for (const [key, value] of page) entries.set(key, value);
  return entries;
}

/** Runs both roles. Calling what it gives drains them and closes the runtime. */
function runRoles(runtime, analyzer = plainAnalyzer) {
  const context = {
    settings: rankerSettings({ backfillPause: 3 }),
    memory: new ProductMemory(2 ** 28),
    budget: new RefreshBudget(),
    monitor,
    now: Date.now,
  };
  const roles = lastValueFrom(
    merge(analyzerRole(runtime, analyzer, monitor), rankerRole(runtime, context)).pipe(toArray()),
  );
  const finish = async () => {
    runtime.stop();
    await roles;
    await runtime.close();
  };
  onTestFinished(finish);
  return finish;
}

async function expectAsFinite(runtime, submissions) {
  const input = (async function* () {
    yield submissions;
  })();
  const finite = new Queries(
    await runToEnd(input, plainAnalyzer, rankerSettings({ backfillPause: 3 }), monitor),
  );
  const ids = async (queries) =>
    (await queries.products({ limit: 1000 })).items.map(({ productId }) => productId).sort();
  await eventually(async () => {
    expect(await runtime.backlog()).toBe(0);
    const live = new Queries(runtime.store);
    expect(await ids(live)).toEqual(await ids(finite));
    for (const id of await ids(finite)) {
      expectSameRanking(await live.ranking(id), await finite.ranking(id));
      expect((await live.summary(id)).sentences).toEqual((await finite.summary(id)).sentences);
    }
  });
}

/** `place(partitions)` gives a way to open one new deployment again and again, and the options that name it. */
function conforms(place) {
  function fresh(partitions = 1) {
    const { open, args } = place(partitions);
    return {
      args,
      async open() {
        const runtime = await open();
        const close = runtime.close.bind(runtime);
        let closing: Promise<void>;
        runtime.close = () => {
          closing ??= close();
          return closing;
        };
        onTestFinished(() => runtime.close());
        return runtime;
      },
    };
  }

  /** The first feed or partition. The subscription stays, as a role's does. */
  function first(shares) {
    const all = new ReplaySubject();
    shares.subscribe(all);
    return firstValueFrom(all);
  }

  test('submissions come to the analyzer in order, with their time of acceptance and any stamp', async () => {
    const runtime = await fresh().open();
    const [a, b] = generatedReviews(2);
    const before = Date.now();
    await runtime.submit([{ submission: a }, { submission: b, stamp: [1, 2, 3] }]);

    const { records } = await next((await first(runtime.feeds())).batches);
    expect(records.map(({ value, stamp }) => [JSON.parse(value), stamp])).toEqual([
      [a, undefined],
      [b, [1, 2, 3]],
    ]);
    expect(records[1].offset).toBeGreaterThan(records[0].offset);
    expect(Math.abs(records[0].acceptedAt - before)).toBeLessThan(60_000);
    await eventually(async () => expect(await runtime.backlog()).toBe(2));
  });

  test('tables hold any text under any key, apart from each other, and outlast the process', async () => {
    const deployment = fresh();
    const runtime = await deployment.open();
    const keys = ['', ' ', '__proto__', 'a:b', '{0}', 'naïve 😀', '\u0000', 'line\nbreak', '語'.repeat(256)];
    const odd = new Map(
      keys
        .map((key) => [key, `${key}!`])
        .concat([
          ['empty', ''],
          ['large', 'é'.repeat(2 ** 20)],
        ]),
    );
    const many = new Map(Array.from({ length: 20_000 }, (_, n) => [`key ${n}`, String(n)]));
    const tables = new Map([
      ['t', odd],
      ['t:a', many],
      [`reviews:${'語'.repeat(256)}`, odd],
    ]);
    const { commit } = await first(runtime.partitions());
    await commit({
      writes: [...tables].flatMap(([table, entries]) => [...entries].map((entry) => [table, ...entry])),
    });
    await commit({
      writes: [
        ['t', 'gone', '1'],
        ['t', 'gone'],
        ['t', 'never there'],
      ],
    });
    await runtime.close();

    const store = (await deployment.open()).store.partitionOf('kettle');
    for (const [table, entries] of tables) expect(await entriesIn(store, table)).toEqual(entries);
    expect(await store.get('t', ['gone', ...odd.keys()])).toEqual([undefined, ...odd.values()]);
    expect(await store.get('t', [])).toEqual([]);
    expect(await entriesIn(store, 'absent')).toEqual(new Map());
  });

  test('after a restart, what was not committed comes again and what was committed does not', async () => {
    const deployment = fresh();
    const [a, b] = generatedReviews(2);
    const takeBatch = async (submissions) => {
      const runtime = await deployment.open();
      await runtime.submit(entriesOf(submissions));
      const analyzing = lastValueFrom(analyzerRole(runtime, plainAnalyzer, monitor), {
        defaultValue: undefined,
      });
      const { batches, commit } = await first(runtime.partitions());
      const { records, position } = await next(batches);
      return {
        // An analyzer that has not drained repeats its batch, and this test is about the ranker's position.
        async close() {
          runtime.stop();
          await analyzing;
          await runtime.close();
        },
        runtime,
        ids: records.map(({ heading, value }) => (heading ?? JSON.parse(value)).id),
        commit: () => commit({ writes: [], position }),
      };
    };
    const uncommitted = await takeBatch([a]);
    await uncommitted.close();

    const committed = await takeBatch([]);
    expect(new Set(committed.ids)).toEqual(new Set([a.id]));
    await committed.commit();
    await eventually(async () => expect(await committed.runtime.backlog()).toBe(0));
    await committed.close();

    expect((await takeBatch([b])).ids).toEqual([b.id]);
  });

  test('subscribers get every kind of message, with versions that grow through a restart', async () => {
    const deployment = fresh(3);
    const published = [];
    const reviews = incidentReviews();
    const rankings = () => published.filter(({ type }) => type === 'ranking');

    for (const part of [reviews.slice(0, 300), reviews.slice(300)]) {
      const runtime = await deployment.open();
      const expected = (rankings().at(-1)?.reviews ?? 0) + part.length;
      runtime.publications().subscribe((message) => published.push(message));
      const finish = runRoles(runtime);
      await runtime.submit(entriesOf(part));
      await eventually(() => expect(rankings().at(-1)?.reviews).toBe(expected));
      if (expected === reviews.length) {
        const kinds = new Set(['ranking', 'themes', 'summary', 'trend', 'alert']);
        await eventually(() => expect(new Set(published.map(({ type }) => type))).toEqual(kinds));
      }
      await finish();
    }
    const versions = rankings().map(({ version }) => version);
    expect(versions).toEqual([...new Set(versions)].sort((x, y) => x - y));
  });

  test('edits, deletions and repeats in any order, with a stop in mid-stream, end as a finite run does', async () => {
    const version = fc.record({
      productId: fc.constantFrom('kettle', 'lamp', '__proto__', 'a}b{c', 'ü 😀'),
      id: fc.nat(40).map(String),
      stances: anyStances,
      rating: fc.integer({ min: 1, max: 5 }),
      updatedAt: fc.option(fc.nat(5).map(dayTime), { nil: undefined }),
      deleted: fc.nat(5).map((n) => n === 0),
    });
    const history = (seed) =>
      fc
        .sample(version, { seed, numRuns: 400 })
        .map(({ id, stances, ...fields }) => accepted(reviewOf(id, stances, fields)));
    const [earlier, later] = [history(1), [{ type: 'product-deletion', productId: 'lamp' }, ...history(2)]];
    const deployment = fresh(3);

    const interrupted = await deployment.open();
    const finish = runRoles(interrupted);
    await interrupted.submit(entriesOf(earlier));
    await eventually(async () =>
      expect((await new Queries(interrupted.store).products()).total).toBeGreaterThan(0),
    );
    await interrupted.submit(entriesOf(later));
    await finish();

    const runtime = await deployment.open();
    runRoles(runtime);
    await expectAsFinite(runtime, [...earlier, ...later]);
    await reprocess(runtime);
    await expectAsFinite(runtime, [...earlier, ...later]);
  });

  test('products in different partitions merge, and what is sent or undone under an old id follows', async () => {
    const reviews = generatedReviews(240).map((review, n) =>
      n % 3 === 0 ? { ...review, importId: 'x' } : review,
    );
    const merged = [1, 2, 3, 4, 5].map((n) => `product-${n}`);
    const history = [
      ...reviews.slice(0, 160),
      ...merged.map((productId) => ({ type: 'product-merge', productId, into: 'product-0' })),
      ...reviews.slice(160),
      ...merged.map((productId) => ({ type: 'import-undo', productId, importId: 'x' })),
      { type: 'product-rename', productId: 'product-0', productName: 'All in one' },
    ];
    const runtime = await fresh(3).open();
    runRoles(runtime);
    await runtime.submit(entriesOf(history));
    await expectAsFinite(runtime, history);
    // Six products of 30 reviews, less the third that was imported.
    expect(await new Queries(runtime.store).ranking('product-0')).toMatchObject({
      reviews: 120,
      productName: 'All in one',
    });
    await reprocess(runtime);
    await expectAsFinite(runtime, history);
  });

  test('the longest ids are stored', async () => {
    const [productId, ...ids] = ['😀', '😀', '😁'].map((emoji) => emoji.repeat(256));
    const reviews = ids.map((id) =>
      accepted(reviewOf(id, { lid: 'negative' }, { productId, createdAt: dayTime(1) })),
    );
    const history = [...reviews, accepted({ productId, id: ids[0], deleted: true })];
    const runtime = await fresh().open();
    runRoles(runtime);
    await runtime.submit(entriesOf(history));
    await expectAsFinite(runtime, history);
    expect((await new Queries(runtime.store).ranking(productId)).reviews).toBe(1);
  });

  test('a review that the analyzer cannot read becomes a dead letter, and its neighbours count', async () => {
    const deployment = fresh();
    const runtime = await deployment.open();
    const reviews = generatedReviews(20);
    runRoles(runtime, {
      batchesInFlight: 3,
      async analyze(batch) {
        if (batch.some(({ id }) => id === 'r7')) throw new Error('unreadable');
        return plainAnalyzer.analyze(batch);
      },
    });
    await runtime.submit(entriesOf(reviews));
    await expectAsFinite(runtime, reviews.toSpliced(7, 1));

    const { stdout } = await runCommand(['dead-letters', 'list', '--json', ...deployment.args]);
    expect(jsonLines(stdout)).toMatchObject([
      {
        stage: 'analyzer',
        cause: expect.stringContaining('unreadable'),
        value: expect.stringContaining('"r7"'),
      },
    ]);
  });

  test('a runtime is ready until it is stopped', async () => {
    const runtime = await fresh().open();
    await eventually(async () => expect(await runtime.faults()).toEqual([]));
    runtime.stop();
    expect(await runtime.faults()).toEqual(['The process is stopping']);
  });
}

describe('embedded', () => {
  conforms(() => {
    const folder = scratchFolder();
    return { open: () => openEmbedded(folder), args: ['--data', folder] };
  });
});

describe('distributed', () => {
  const servers = useServers();
  conforms((partitions) => {
    const options = { ...addressesOf(servers), topicPrefix: newPrefix(), partitions };
    return {
      open: () => openDistributed(options, SILENT),
      args: ['--kafka', options.kafka, '--topic-prefix', options.topicPrefix],
    };
  });
});
