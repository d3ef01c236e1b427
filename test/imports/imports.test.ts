import { gzipSync } from 'node:zlib';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { importFile } from '../../src/imports/import-file.ts';
import { forecastOf } from '../../src/imports/pending.ts';
import { serviceOf } from '../../src/imports/service.ts';
import { Ledger } from '../../src/ledger/ledger.ts';
import { versionOf } from '../../src/messages/change.ts';
import { Client } from '../../src/server/client.ts';
import { ImportClient } from '../../src/server/import-client.ts';
import { pendingKey, pendingRefreshes } from '../../src/store/layout.ts';
import { MemoryStore } from '../../src/store/memory.ts';
import { eventually } from '../support/command.ts';
import { plainAnalyzer } from '../support/opinions.ts';
import { countsOf, DOORS, exportOf, importing, range, review, sourceOf } from './doors.ts';

const trueId = (n) => `R${n}`;
const json = (method, body) => ({ method, body: JSON.stringify(body) });
const textsOf = (reviews) => Object.fromEntries(reviews.map(({ id, text }) => [id, text]));

describe('a receipt', () => {
  it('accounts for every row, as its preview did while storing nothing', async () => {
    const { upload, request, holds } = await importing();
    await upload('k.csv', exportOf(range(1, 10), trueId));
    await request('/v1/products/k/reviews/R2', { method: 'DELETE' });
    const file = `${exportOf([...range(1, 13), 13], trueId).replace(review(3).text, 'Fine now.')}\nR99,,,`;

    const preview = await upload('k.csv', file, { preview: true });
    expect(preview.status).toBe(200);
    expect(preview.body).toMatchObject({ added: 3, changed: 1, unchanged: 8, skipped: 3, products: ['k'] });
    expect(preview.body.skips).toEqual([
      { cause: 'the review was deleted', count: 1, lines: [3] },
      { cause: 'it repeats an earlier row', count: 1, lines: [15] },
      { cause: expect.stringContaining('at least one of text'), count: 1, lines: [16] },
    ]);
    expect(preview.body.reading.fields).toEqual({
      id: 'id',
      text: 'review',
      rating: 'stars',
      createdAt: 'date',
    });
    expect(preview.body.sample[0]).toMatchObject({ id: 'R1', text: review(1).text, rating: 2 });
    expect((await request('/v1/imports')).body.total).toBe(1);
    await holds(({ k }) => expect(k).toHaveLength(9));

    const { status, body } = await upload('k.csv', file);
    expect([status, body]).toEqual([202, { ...preview.body, id: body.id }]);
    await holds(({ k }) => expect(k).toHaveLength(12));
  });

  it('counts what is accepted and not yet applied as held, also for imports that come at once', async () => {
    let release = () => {};
    const released = new Promise((resolve) => {
      release = resolve;
    });
    const analyzer = {
      ...plainAnalyzer,
      analyze: (...task) => released.then(() => plainAnalyzer.analyze(...task)),
    };
    const { upload, holds } = await importing({ analyzer });
    const files = [range(1, 60), range(31, 90)].map((numbers) => exportOf(numbers, (_n, index) => index + 1));
    const receipts = await Promise.all(files.map((file) => upload('k.csv', file))).finally(release);
    expect(receipts.map(({ body }) => body.added).sort()).toEqual([30, 60]);
    await holds(({ k }) => expect(k).toHaveLength(90));
  });

  it('of a file that cannot be read yet still offers its columns', async () => {
    const { upload } = await importing();
    const { status, body } = await upload('k.csv', 'review,when\nFine,03/04/2026', { preview: true });
    expect([status, body.reading.columns]).toEqual([422, ['review', 'when']]);
    expect(body.error.message).toContain('the Date order option');
  });
});

describe('undo', () => {
  it('removes what an import added, restores what it changed, and leaves later writes alone', async () => {
    const { upload, post, request, holds } = await importing();
    await upload('k.csv', exportOf(range(1, 6), trueId));
    const edited = exportOf(range(1, 8), trueId)
      .replace(review(1).text, 'One.')
      .replace(review(2).text, 'Two.');
    const { id } = (await upload('k-2026-02.csv', edited)).body;
    await post(['R2', 'R8'].map((id) => ({ productId: 'k', id, text: 'Later.' })));

    expect((await request(`/v1/imports/${id}`, { method: 'DELETE' })).status).toBe(202);
    const first = Object.fromEntries(range(1, 6).map((n) => [trueId(n), review(n).text]));
    await holds(({ k }) => expect(textsOf(k)).toEqual({ ...first, R2: 'Later.', R8: 'Later.' }));
    expect((await request('/v1/imports')).body.items).toMatchObject([
      { id, name: 'k-2026-02.csv', added: 2, changed: 2, products: ['k'], undoneAt: expect.any(String) },
      { name: 'k.csv', added: 6 },
    ]);
    expect((await upload('k.csv', edited)).body.added).toBe(1);
  });

  it('works for a week, and is refused once it could no longer restore', async () => {
    const { upload, request } = await importing();
    const [first, second] = [await upload('a.csv', exportOf([1])), await upload('b.csv', exportOf([2]))];
    const now = Date.now();
    const undoAfter = async (days, { body }) => {
      const later = vi.spyOn(Date, 'now').mockReturnValue(now + days * 86_400_000);
      onTestFinished(() => later.mockRestore());
      return (await request(`/v1/imports/${body.id}`, { method: 'DELETE' })).status;
    };
    expect([await undoAfter(7, first), await undoAfter(9, second)]).toEqual([202, 409]);
    expect(await undoAfter(0, { body: { id: 'none' } })).toBe(404);
  });
});

describe.each(['the import route', 'feed'])('the same bytes through %s', (name) => {
  const twoTexts = ['summary,review,stars', ...range(1, 20).map((n) => `Note ${n},${review(n).text},4`)].join(
    '\n',
  );

  it('replace their import when the text column or the encoding is corrected', async () => {
    const door = await DOORS[name]();
    const wrong = await door.send('k.csv', twoTexts, { map: ['text=summary'] });
    expect(await door.send('k.csv', twoTexts)).toMatchObject({ added: 20, replaces: [wrong.id] });
    const latin = Buffer.from('review,stars\nUn café très réussi,5\nFine,4', 'latin1');
    await door.send('m.csv', latin);
    await door.send('m.csv', latin, { encoding: 'windows-1252' });
    await door.holds(({ k, m }) => {
      expect(k.map(({ text }) => text).sort()).toEqual(
        range(1, 20)
          .map((n) => review(n).text)
          .sort(),
      );
      expect(m.map(({ text }) => text).sort()).toEqual(['Fine', 'Un café très réussi']);
    });
  });

  it('replace their import when the date order is corrected, and again when it is corrected back', async () => {
    const door = await DOORS[name]();
    const file = 'review_id,review,date\nA1,Fine,03/04/2026\nA2,Good,06/01/2026';
    const days = { mdy: ['2026-03-04', '2026-06-01'], dmy: ['2026-01-06', '2026-04-03'] };
    for (const dateOrder of ['mdy', 'dmy', 'mdy']) {
      await door.send('k.csv', file, { dateOrder });
      await door.holds(({ k }) =>
        expect(k.map(({ createdAt }) => createdAt.slice(0, 10)).sort()).toEqual(days[dateOrder]),
      );
    }
  });

  it('are a separate import for another product', async () => {
    const door = await DOORS[name]();
    await door.send('k.csv', twoTexts);
    expect((await door.send('k.csv', twoTexts, { product: 'm', scale: '1-10' })).replaces).toEqual([]);
    await door.holds((products) => expect(countsOf(products)).toEqual({ k: 20, m: 20 }));
  });
});

it('imports that run at once see each other, and one that was killed holds up the next only briefly', async () => {
  const { url, upload, holds, runtime } = await importing();
  const file = (from, to) => exportOf(range(from, to), (_n, index) => index + 1);
  const feed = (content) => importFile(sourceOf('k.csv', content), new ImportClient(new Client({ url })));
  const turnUntil = new Date(Date.now() + 500).toISOString();
  await runtime.imports.append(JSON.stringify({ id: 'killed', turnUntil }));
  await Promise.all([feed(file(1, 20)), feed(file(11, 30)), upload('k.csv', file(21, 40))]);
  await holds((products) => expect(countsOf(products)).toEqual({ k: 40 }));
});

describe('a product', () => {
  it('keeps its id and its new name when its file comes again', async () => {
    const { upload, request, ranked, holds } = await importing();
    await upload('k.csv', `product,review\nKettle,${review(1).text}`);
    expect((await request('/v1/products/Kettle', json('PATCH', { productName: 'Brio' }))).status).toBe(202);
    await upload('k.csv', `product,review\nKettle,${review(2).text}`);
    await holds(({ Kettle }) => expect(Kettle).toHaveLength(2));
    expect((await ranked(2, 'Kettle')).productName).toBe('Brio');
    expect((await request('/v1/products/none', json('PATCH', { productName: 'Brio' }))).status).toBe(404);
  });

  it('that is merged loses no review to a shared row number, and takes later files along', async () => {
    const { upload, request, holds } = await importing();
    const byRow = (_n, index) => index + 1;
    await upload('old.csv', exportOf(range(1, 10), byRow));
    await upload('new.csv', exportOf(range(11, 20), byRow));
    expect((await request('/v1/products/old/merge', json('POST', { into: 'new' }))).status).toBe(202);
    const { body } = await upload('old.csv', exportOf([...range(1, 10), 21], byRow));
    expect(body).toMatchObject({ added: 1, unchanged: 10, products: ['new'] });
    await holds((products) => expect(countsOf(products)).toEqual({ new: 21 }));

    const merge = async (from, into) =>
      (await request(`/v1/products/${from}/merge`, json('POST', { into }))).status;
    expect([await merge('new', 'old'), await merge('new', 'new'), await merge('new', 'none')]).toEqual([
      409, 409, 404,
    ]);
  });

  it('that is merged counts once what both held, and its import can still be undone', async () => {
    const { upload, request, holds } = await importing();
    const { id } = (await upload('old.csv', exportOf(range(1, 10)))).body;
    await upload('new.csv', exportOf(range(6, 15)));
    await request('/v1/products/old/merge', json('POST', { into: 'new' }));
    await holds((products) => expect(countsOf(products)).toEqual({ new: 15 }));
    await request(`/v1/imports/${id}`, { method: 'DELETE' });
    await holds((products) => expect(countsOf(products)).toEqual({ new: 10 }));
  });

  it('that is merged brings its taxonomy along, where the other has not decided otherwise', async () => {
    const { upload, request } = await importing();
    const byRow = (_n, index) => index + 1;
    await upload('old.csv', 'id,review\n1,The spout is terrible.\n2,The lid is grey.');
    await upload('new.csv', exportOf(range(11, 20), byRow));
    const place = { reviewId: '1', field: 'text', from: 4, to: 9 };
    const store = (product, taxonomy) => request(`/v1/taxonomy?product=${product}`, json('PUT', taxonomy));
    await store('old', {
      merge: { lid: ['cover', 'top'], cord: ['cable'] },
      ignore: ['box'],
      rename: { lid: 'cap', base: 'stand' },
      corrections: [{ ...place, aspect: 'nozzle', polarity: 'negative' }],
      themes: {
        leaks: { kind: 'request' },
        rust: { includes: ['t1'], not: [place] },
        t2: { includes: ['t2'] },
      },
    });
    await store('new', {
      merge: { lid: ['hatch'] },
      ignore: ['tops', 'cord'],
      rename: { lid: 'door' },
      themes: { leaks: {} },
    });
    await request('/v1/products/old/merge', json('POST', { into: 'new' }));

    const { body } = await request('/v1/taxonomy?product=new');
    expect([body.merge, body.ignore, body.rename]).toEqual([
      { lid: ['hatch', 'cover'] },
      ['tops', 'cord', 'box'],
      { lid: 'door', base: 'stand' },
    ]);
    const [{ reviewId }] = body.corrections;
    expect(Object.keys(body.themes)).toEqual(['leaks', 'rust']);
    expect(body.themes).toMatchObject({
      leaks: { kind: 'problem' },
      rust: { includes: [], not: [{ reviewId }] },
    });
    await eventually(async () => {
      const { items } = (await request('/v1/products/new/aspects/nozzle/mentions')).body;
      expect(items).toMatchObject([{ reviewId, text: 'The spout is terrible.' }]);
    });
  });

  it('that was deleted comes back with its file', async () => {
    const { upload, request, holds } = await importing();
    await upload('k.csv', exportOf(range(1, 10), trueId));
    await request('/v1/products/k', { method: 'DELETE' });
    expect((await upload('k.csv', exportOf(range(1, 10), trueId))).body.added).toBe(10);
    await holds(({ k }) => expect(k).toHaveLength(10));
  });
});

describe('a request', () => {
  it("counts twins as a file does, but not a scraper's repeats, and adds none when sent again", async () => {
    const { post, holds } = await importing();
    const dated = { productId: 'k', text: review(1).text, createdAt: review(1).date };
    const entries = [...range(1, 9).map(() => ({ productId: 'k', rating: 5 })), dated, dated];
    await post(entries);
    await post(entries);
    await holds(({ k }) => expect(k).toHaveLength(10));
  });

  it('is refused at its 100,001st entry, before whatever follows is read', async () => {
    const { post, upload } = await importing();
    expect((await post(`[${'{},'.repeat(100_001)} broken`)).status).toBe(413);
    const cutShort = gzipSync(`review,stars\n${'ok,5\n'.repeat(1_000_000)}`).subarray(0, -100);
    expect((await upload('k.csv.gz', cutShort)).status).toBe(413);
    const wrapped = `{\n"reviews": [${'{"text":"ok"},'.repeat(110_000)} broken`;
    expect((await upload('k.json', Buffer.from(wrapped))).status).toBe(413);
  });

  it.each([
    '[{"productId":"k","rating":5},]',
    '[{"productId":"k","rating":5}',
    '[{"productId":"k","rating":5}] x',
    '[{]}',
  ])('whose array is broken stores nothing: %s', async (body) => {
    const { post, runtime } = await importing();
    expect((await post(body)).status).toBe(400);
    expect(await runtime.backlog()).toBe(0);
  });
});

it('a product is held between the moment that its reviews are applied and its first ranking', async () => {
  const store = new MemoryStore();
  store.write([pendingRefreshes.put(pendingKey('k'), { productId: 'k' })]);
  expect(await serviceOf({ store }).products()).toEqual([{ productId: 'k' }]);
});

it('a merge that the store has only begun counts as done', async () => {
  const store = new MemoryStore();
  const ledger = new Ledger(store);
  const said = { type: 'opinions', verdict: 'neutral', sentences: [], mentions: [], rating: 5 };
  const changes = [
    { ...said, productId: 'old', id: 'a', stamp: [1, 1, 1] },
    { type: 'product-merge', productId: 'old', into: 'new', id: '', stamp: [2, 2, 2] },
  ];
  for (const change of changes) store.write((await ledger.settle([versionOf(change)])).writes);
  const forecast = await forecastOf(serviceOf({ store, pending: () => [] }), ['old']);
  const held = [];
  for await (const page of forecast.held('new')) held.push(...page);
  expect(held).toMatchObject([{ id: 'a' }]);
});
