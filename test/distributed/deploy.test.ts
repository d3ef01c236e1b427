import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { runCommand } from '../support/command.ts';

const read = (path) => readFileSync(path, 'utf8');

test('every variable that the deployment files set is an option of a worker', async () => {
  const files = ['docker-compose.yml', ...readdirSync('deploy').map((name) => `deploy/${name}`)];
  const set = files.flatMap((path) => read(path).match(/(?<!\$\{)ASPECTRANK_\w+/g) ?? []);
  const { stdout } = await runCommand(['worker', '--help']);
  expect(set).toContain('ASPECTRANK_KAFKA');
  expect(stdout.match(/ASPECTRANK_\w+/g)).toEqual(expect.arrayContaining(set));
});

test('Compose publishes its ports on loopback only', () => {
  const { services } = parse(read('docker-compose.yml'), { merge: true });
  const published = Object.values(services).flatMap(({ ports = [] }) => ports);
  expect(published.map((port) => port.split(':')[0])).toEqual(['127.0.0.1', '127.0.0.1', '127.0.0.1']);
});

test('the image holds every folder that the package ships', () => {
  for (const folder of JSON.parse(read('package.json')).files) {
    expect(read('Dockerfile')).toContain(`COPY --from=build /app/${folder} `);
  }
});
