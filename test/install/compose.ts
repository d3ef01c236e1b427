/** `npx tsx test/install/compose.ts`, where there is Docker: a review goes through the Compose file's services. */
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { filter, firstValueFrom, timeout } from 'rxjs';
import { DockerComposeEnvironment, Wait } from 'testcontainers';
import { Client } from '../../src/server/client.ts';

const token = randomUUID();
const services = await new DockerComposeEnvironment('.', 'docker-compose.yml')
  .withBuild()
  .withEnvironment({ ASPECTRANK_TOKEN: token })
  .withDefaultWaitStrategy(Wait.forHealthCheck())
  .withStartupTimeout(300_000)
  .up();
try {
  const client = new Client({ url: 'http://127.0.0.1:7420', token });
  await client.post([{ productId: 'kettle', rating: 2, text: 'The lid is terrible.' }]);
  const rankings = client.watch({ product: 'kettle' }).pipe(filter((message) => message.type === 'ranking'));
  assert.equal((await firstValueFrom(rankings.pipe(timeout(60_000)))).reviews, 1);
} finally {
  await services.down();
}
