import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, onTestFailed, onTestFinished, vi } from 'vitest';
import { accept } from '../../../src/messages/incoming.ts';
import { jsonLines, jsonLinesFile, runCommand } from '../../support/command.ts';
import { ASPECTS, reviewOf } from '../../support/opinions.ts';
import { expectSameRanking } from '../../support/rankings.ts';
import { Deployment } from './deployment.ts';
import { type Server, type ServerPlan, startBroker, startRedis } from './servers.ts';

const DAY_MS = 86_400_000;
const FIRST_START_MS = 600_000;
const LIGHT_WORKERS = { ASPECTRANK_ANALYZER: 'classic', ASPECTRANK_THREADS: '1' };

export const patiently = (check) => vi.waitFor(check, { timeout: 90_000, interval: 300 });

/** A broker and a Redis for the tests of one file. */
export function useServers(plans: { broker?: ServerPlan; redis?: ServerPlan } = {}) {
  vi.setConfig({ testTimeout: 180_000 });
  const servers = {} as { broker: Server; redis: Server };
  beforeAll(async () => {
    servers.redis = await startRedis(plans.redis);
    servers.broker = await startBroker(plans.broker);
  }, FIRST_START_MS);
  afterAll(() => Promise.all(Object.values(servers).map((server) => server.remove())));
  return servers;
}

export const addressesOf = ({ broker, redis }) => ({
  kafka: broker.address,
  redis: `redis://${redis.address}`,
});

/** A deployment that lasts for the current test. */
export async function deploy(servers, options = {}) {
  const settings = { ...addressesOf(servers), partitions: 4, sessionTimeout: 6, ...options };
  const deployment = await Deployment.open(settings, LIGHT_WORKERS);
  onTestFailed(() => console.error(deployment.workers.map(({ log }) => log.slice(-3000)).join('\n')));
  onTestFinished(() => deployment.close());
  return deployment;
}

export const accepted = (value) => accept(value).submission;

/** Seeded reviews of eight products. */
export function generatedReviews(count) {
  const stances = fc.dictionary(fc.constantFrom(...ASPECTS), fc.constantFrom('positive', 'negative'), {
    maxKeys: 3,
  });
  return fc.sample(stances, { seed: 3, numRuns: count }).map((opinions, index) => {
    const net = Object.values(opinions).reduce(
      (sum, polarity) => sum + (polarity === 'positive' ? 1 : -1),
      0,
    );
    const rating = Math.min(5, Math.max(1, 3 + net + (index % 3 === 0 ? 1 : 0)));
    return accepted(reviewOf(`r${index}`, opinions, { productId: `product-${index % 8}`, rating }));
  });
}

/** Half a year of a toaster, in whose last days the handle starts to break: grounds for one alert. */
export function incidentReviews() {
  const daysAgo = (days) => new Date(Date.now() - days * DAY_MS).toISOString();
  const toaster = (id, stances, rating, days) =>
    accepted(reviewOf(id, stances, { productId: 'toaster', rating, createdAt: daysAgo(days) }));
  return [
    ...Array.from({ length: 300 }, (_, n) => toaster(`calm-${n}`, { price: 'positive' }, 5, 150 - n / 2)),
    ...Array.from({ length: 30 }, (_, n) => toaster(`broken-${n}`, { handle: 'negative' }, 1, 3 - n / 10)),
  ];
}

/** The reviews that the failures are tried on: generated, unless the long run names a file of real ones. */
export function trialReviews() {
  const path = process.env.ASPECTRANK_TEST_REVIEWS;
  return [...incidentReviews(), ...(path ? jsonLines(readFileSync(path, 'utf8')) : generatedReviews(800))];
}

export async function analyzed(reviews, ...args) {
  const command = ['analyze', jsonLinesFile(reviews), '--json', ...args];
  const { code, stdout, stderr } = await runCommand(command, { env: LIGHT_WORKERS });
  expect(code, stderr).toBe(0);
  return jsonLines(stdout);
}

export async function messagesOn(deployment, topic) {
  return (await deployment.read(topic)).map(({ value }) => JSON.parse(value));
}

/** Waits until a late subscriber would get the rankings, summaries and themes that `analyze` gave. */
export function expectPublished(deployment, expected) {
  return patiently(async () => {
    const published = [
      ...(await messagesOn(deployment, 'rankings')),
      ...(await messagesOn(deployment, 'summaries')),
      ...(await messagesOn(deployment, 'themes')),
    ];
    const last = new Map(published.map((message) => [`${message.type} ${message.productId}`, message]));
    for (const message of expected.filter(({ type }) => type !== 'alert')) {
      const actual = last.get(`${message.type} ${message.productId}`);
      expect(actual, `the ${message.type} of ${message.productId}`).toBeDefined();
      if (message.type === 'ranking') expectSameRanking(actual, message);
      else if (message.type === 'themes') expect(actual.reviews).toBe(message.reviews);
      else expect(actual.sentences).toEqual(message.sentences);
    }
  });
}

/** Waits until an API replica, and so Redis, has the rankings that `analyze` gave. */
export async function expectServed(api, expected) {
  const url = await api.url();
  await patiently(async () => {
    for (const ranking of expected.filter(({ type }) => type === 'ranking')) {
      const response = await fetch(`${url}/v1/products/${encodeURIComponent(ranking.productId)}/ranking`);
      expect(response.status).toBe(200);
      expectSameRanking(await response.json(), ranking);
    }
  });
}
