/** The ways in which a file gets in, each giving the reviews that then count. */
import { Readable } from 'node:stream';
import { expect } from 'vitest';
import { importFile } from '../../src/imports/import-file.ts';
import { fileReader } from '../../src/intake/read-files.ts';
import { Forecast } from '../../src/ledger/forecast.ts';
import { Client } from '../../src/server/client.ts';
import { ImportClient } from '../../src/server/import-client.ts';
import { pendingRefreshes } from '../../src/store/layout.ts';
import { startService } from '../server/service.ts';
import { eventually } from '../support/command.ts';

export const sourceOf = (name, content) => ({ name, bytes: Readable.from([Buffer.from(content)]) });

/** A service, with the import route and what it holds once it has caught up. */
export async function importing(options) {
  const service = await startService(options);
  const upload = (name, body, query = {}) => {
    const pairs = Object.entries({ name, ...query }).flatMap(([key, values]) =>
      [values].flat().map((value) => [key, value]),
    );
    return service.request(`/v1/imports?${new URLSearchParams(pairs)}`, { method: 'POST', body });
  };
  const read = async () => {
    const products = {};
    for (const { productId } of (await service.request('/v1/products')).body.items) {
      const { body } = await service.request(
        `/v1/products/${encodeURIComponent(productId)}/reviews?limit=1000`,
      );
      products[productId] = body.items;
    }
    return products;
  };
  const holds = (check) =>
    eventually(async () => {
      expect(await service.runtime.backlog()).toBe(0);
      for await (const waiting of pendingRefreshes.pages(service.runtime.store.partitions[0]))
        expect(waiting).toEqual([]);
      check(await read());
    });
  return { ...service, upload, holds };
}

export const DOORS = {
  async 'a job on files'() {
    const read = fileReader(Infinity);
    const forecast = new Forecast();
    const products = new Set();
    return {
      async send(name, content, options = {}) {
        for await (const { submissions } of read(sourceOf(name, content), options)) {
          await forecast.add(submissions);
          for (const { productId } of submissions) products.add(productId);
        }
      },
      async holds(check) {
        const held = {};
        for (const productId of products) {
          held[productId] = [];
          for await (const page of forecast.held(productId))
            held[productId].push(...page.flatMap(({ review }) => review ?? []));
        }
        check(held);
      },
    };
  },

  async 'the import route'() {
    const { upload, holds } = await importing();
    const send = async (...file) => {
      const { body } = await upload(...file);
      if (body.error) throw new Error(body.error.message);
      return body;
    };
    return { send, holds };
  },

  async feed() {
    const { url, holds } = await importing();
    const target = new ImportClient(new Client({ url }));
    return { send: (name, content, options) => importFile(sourceOf(name, content), target, options), holds };
  },
};

export const countsOf = (products) =>
  Object.fromEntries(Object.entries(products).map(([productId, reviews]) => [productId, reviews.length]));

const PARTS = ['lid', 'handle', 'base', 'spout', 'filter', 'switch', 'cord'];
const FAULTS = ['cracked', 'rusted', 'melted', 'leaked', 'rattled'];

/** Review number `n`. All follow one form, which makes them as hard to tell apart as reviews can be. */
export const review = (n) => ({
  text: `The ${PARTS[n % 7]} ${FAULTS[n % 5]} after ${n} days of use.`,
  stars: 1 + (n % 5),
  date: new Date(Date.UTC(2025, 0, n)).toISOString().slice(0, 10),
});

export const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

/** An export of some reviews, with the id that `idOf` gives each, or with none. */
export function exportOf(numbers, idOf, header = 'review,stars,date') {
  const rows = numbers.map((n, index) =>
    [...(idOf ? [idOf(n, index)] : []), ...Object.values(review(n))].join(),
  );
  return [idOf ? `id,${header}` : header, ...rows].join('\n');
}
