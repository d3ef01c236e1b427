import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { expect, test } from 'vitest';

/** A layer may import only from itself and those after it. */
const LAYERS = [
  'cli',
  'index.ts',
  'server',
  'runtime',
  'imports',
  'pipeline',
  'delivery',
  'queries',
  'answers',
  'ledger',
  'store',
  'sources',
  'intake',
  'baselines',
  'explanations',
  'alerts',
  'themes',
  'trends',
  'summaries',
  'ranking',
  'interpret',
  'language',
  'messages',
  'in-turn.ts',
  'retry.ts',
];

/** The one place that may know each of these. */
const CONFINED = {
  kafkajs: join('runtime', 'distributed'),
  ioredis: join('runtime', 'distributed'),
  lmdb: join('runtime', 'embedded'),
  fastify: 'server',
  commander: 'cli',
};

const layerOf = (path) => path.split(sep)[0];

const imports = readdirSync('src', { recursive: true })
  .filter((file) => /\.tsx?$/.test(file))
  .flatMap((file) =>
    Array.from(
      readFileSync(join('src', file), 'utf8').matchAll(/(?:from |import\(?\s*)'([^']+)'/g),
      ([, name]) => ({ file, name, target: name.startsWith('.') ? join(dirname(file), name) : undefined }),
    ),
  );

test('imports point down the layers', () => {
  const inner = imports.filter(({ file, target }) => target && layerOf(file) !== 'dashboard');
  const upward = inner.filter(({ file, target }) => {
    const [from, to] = [file, target].map((path) => LAYERS.indexOf(layerOf(path)));
    return from < 0 || to < from;
  });
  expect(inner.length).toBeGreaterThan(100);
  expect(upward).toEqual([]);
});

test('the layers are those that docs/architecture.md lists, in its order', () => {
  const rows = readFileSync('docs/architecture.md', 'utf8').split('## Layers')[1].split('\n## ')[0];
  expect(Array.from(rows.matchAll(/^\| `([\w.-]+)\/?` \|/gm), ([, name]) => name)).toEqual(LAYERS);
  expect(readdirSync('src').sort()).toEqual([...LAYERS, 'dashboard'].sort());
});

test('the dashboard knows only the messages', () => {
  const allowed = (target) => ['dashboard', 'messages'].includes(layerOf(target));
  expect(
    imports.filter(({ file, target }) => target && layerOf(file) === 'dashboard' && !allowed(target)),
  ).toEqual([]);
});

test('each client library stays behind its adapter', () => {
  expect(imports.filter(({ file, name }) => name in CONFINED && !file.startsWith(CONFINED[name]))).toEqual(
    [],
  );
});

test('baselines are reached only through their loader', () => {
  const outside = imports.filter(
    ({ file, target }) => target && layerOf(file) !== 'baselines' && layerOf(target) === 'baselines',
  );
  expect(new Set(outside.map(({ target }) => target))).toEqual(new Set([join('baselines', 'load.ts')]));
});
