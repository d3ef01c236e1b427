import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import kafkajs from 'kafkajs';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { SILENT } from '../../src/runtime/distributed/client.ts';
import { kafkaClient } from '../../src/runtime/distributed/kafka/client.ts';
import { jsonLinesFile, runCommand, scratchFolder } from '../support/command.ts';
import {
  analyzed,
  deploy,
  expectServed,
  generatedReviews,
  patiently,
  useServers,
} from './support/fixtures.ts';
import { kafkaJars, run } from './support/programs.ts';
import { kafkaTool } from './support/servers.ts';

const KAFKA_PASSWORD = 'kafka-pass-7731';
const REDIS_PASSWORD = 'redis/pass%20@7731';
const LOGIN = 'org.apache.kafka.common.security';

/** One self-signed certificate serves as the authority, the server's and the client's. */
async function certify(folder) {
  const [cert, key] = ['cert.pem', 'key.pem'].map((name) => join(folder, name));
  const subject = ['-subj', '/CN=test', '-addext', 'subjectAltName=IP:127.0.0.1'];
  await run('openssl', [
    'req',
    '-x509',
    '-newkey',
    'rsa:2048',
    '-nodes',
    '-keyout',
    key,
    '-out',
    cert,
    ...subject,
  ]);
  return { cert, key };
}

/** The rule that the manual gives, for the prefix `shop`. */
async function documentedAcl() {
  const [, rule] = /^ACL SETUSER aspectrank on >PASSWORD (.*)$/m.exec(
    await readFile('docs/kafka.md', 'utf8'),
  );
  return rule.replace('{aspectrank:', '{shop:');
}

const servers = useServers({
  broker: {
    secondListener: 'SASL_SSL',
    async settings(folder) {
      const { cert, key } = await certify(folder);
      await writeFile(
        join(folder, 'store.pem'),
        (await readFile(key, 'utf8')) + (await readFile(cert, 'utf8')),
      );
      await run('javac', [
        '-cp',
        await kafkaJars(),
        '-d',
        folder,
        'test/distributed/support/ManagedPolicy.java',
      ]);
      const listener = {
        'ssl.keystore.type': 'PEM',
        'ssl.keystore.location': join(folder, 'store.pem'),
        'ssl.truststore.type': 'PEM',
        'ssl.truststore.location': cert,
        'ssl.client.auth': 'required',
        'sasl.enabled.mechanisms': 'PLAIN,SCRAM-SHA-256,SCRAM-SHA-512,OAUTHBEARER',
        'oauthbearer.sasl.jaas.config': `${LOGIN}.oauthbearer.OAuthBearerLoginModule required unsecuredLoginStringClaim_sub="broker";`,
        'oauthbearer.connections.max.reauth.ms': 3_600_000,
        'plain.sasl.jaas.config': `${LOGIN}.plain.PlainLoginModule required user_worker="${KAFKA_PASSWORD}";`,
        'scram-sha-256.sasl.jaas.config': `${LOGIN}.scram.ScramLoginModule required;`,
        'scram-sha-512.sasl.jaas.config': `${LOGIN}.scram.ScramLoginModule required;`,
      };
      return {
        ...Object.fromEntries(
          Object.entries(listener).map(([name, value]) => [`listener.name.second.${name}`, value]),
        ),
        'authorizer.class.name': 'org.apache.kafka.metadata.authorizer.StandardAuthorizer',
        'create.topic.policy.class.name': 'ManagedPolicy',
        'super.users': 'User:ANONYMOUS',
      };
    },
  },
  redis: {
    async settings(folder, secondPort) {
      const { cert, key } = await certify(folder);
      return {
        'tls-port': secondPort,
        'tls-cert-file': cert,
        'tls-key-file': key,
        'tls-ca-cert-file': cert,
        'user default': 'off',
        'user worker': `on >${REDIS_PASSWORD} ${await documentedAcl()}`,
      };
    },
  },
});

beforeAll(async () => {
  const { AclOperationTypes: may, AclResourceTypes: on, AclPermissionTypes, ResourcePatternTypes } = kafkajs;
  const allow = (resourceType, resourceName, operation) => ({
    resourceType,
    resourceName,
    operation,
    resourcePatternType: ResourcePatternTypes.PREFIXED,
    permissionType: AclPermissionTypes.ALLOW,
    principal: 'User:worker',
    host: '*',
  });
  const admin = kafkaClient({ kafka: servers.broker.address }, SILENT).admin();
  const onTopics = [may.READ, may.WRITE, may.CREATE, may.DESCRIBE_CONFIGS].map((operation) =>
    allow(on.TOPIC, 'shop', operation),
  );
  await admin.createAcls({ acl: [...onTopics, allow(on.GROUP, 'shop', may.READ)] });
  await admin.disconnect();
  for (const mechanism of ['SCRAM-SHA-256', 'SCRAM-SHA-512']) {
    const change = [
      '--alter',
      '--user',
      'worker',
      '--add-config',
      `${mechanism}=[password=${KAFKA_PASSWORD}]`,
    ];
    await kafkaTool(['kafka.admin.ConfigCommand', '--bootstrap-server', servers.broker.address, ...change]);
  }
});

function deploySecured(changes = {}) {
  const { broker, redis } = servers;
  return deploy(servers, {
    topicPrefix: 'shop',
    kafka: `127.0.0.1:${broker.ports[1]}`,
    kafkaCa: join(broker.folder, 'cert.pem'),
    kafkaCert: join(broker.folder, 'cert.pem'),
    kafkaKey: join(broker.folder, 'key.pem'),
    kafkaSasl: 'scram-sha-512',
    kafkaUsername: 'worker',
    kafkaPassword: KAFKA_PASSWORD,
    redis: `rediss://worker:${encodeURIComponent(REDIS_PASSWORD)}@127.0.0.1:${redis.ports[1]}`,
    redisCa: join(redis.folder, 'cert.pem'),
    redisCert: join(redis.folder, 'cert.pem'),
    redisKey: join(redis.folder, 'key.pem'),
    ...changes,
  });
}

test('the roles work over TLS, with each SASL mechanism and the documented rights, and log no secret', async () => {
  const deployment = await deploySecured();
  const reviews = generatedReviews(100);
  const debug = ['--log-level', 'debug'];
  const apart = [
    '--redis',
    `rediss://worker@127.0.0.1:${servers.redis.ports[1]}`,
    '--redis-password',
    REDIS_PASSWORD,
  ];
  deployment.start('analyzer', '--kafka-sasl', 'plain', ...debug);
  const ranker = deployment.start('ranker', '--kafka-sasl', 'scram-sha-256', ...debug);
  const api = deployment.start('api', ...apart, ...debug);
  expect(await runCommand(['feed', jsonLinesFile(reviews)], { env: deployment.env })).toMatchObject({
    code: 0,
  });
  await expectServed(api, await analyzed(reviews));
  expect((await fetch(`${await api.url()}/readyz`)).status).toBe(200);

  await servers.redis.kill();
  await ranker.logged('Redis does not answer');
  expect((await fetch(`${await api.url()}/v1/products/unknown/ranking`)).status).toBe(503);
  await servers.redis.start();
  await ranker.logged('Redis answers again');
  for (const { log } of deployment.workers) expect(log).not.toMatch(/pass\S*7731|PRIVATE KEY/);
});

test.for([
  [
    'a wrong Kafka password',
    { ASPECTRANK_KAFKA_PASSWORD: 'wrong-pass-7731' },
    /Cannot use Kafka.*authentication/i,
  ],
  ['an unknown Kafka authority', { ASPECTRANK_KAFKA_CA: '' }, /Cannot use Kafka.*self.signed/],
  ['a missing file', { ASPECTRANK_KAFKA_CA: 'absent.pem' }, /Cannot read --kafka-ca/],
  [
    'topics that it may not create',
    { ASPECTRANK_TOPIC_PREFIX: 'other' },
    /Cannot create these topics:.*other.opinions \(partitions=4, cleanup.policy=compact\): [^\n]*authoriz/is,
  ],
  ['keys that it may not read', { ASPECTRANK_TOPIC_PREFIX: 'shop-other' }, /Cannot use Redis: NOPERM/],
  ['a wrong Redis password', { ASPECTRANK_REDIS_PASSWORD: 'wrong-pass-7731' }, /Cannot use Redis.*WRONGPASS/],
  ['an unknown Redis authority', { ASPECTRANK_REDIS_CA: '' }, /Cannot use Redis.*self.signed/],
])('with %s, a worker names the cause and shows no secret', async ([, changes, cause]) => {
  const { env } = await deploySecured();
  const { code, stderr } = await runCommand(['worker', 'ranker'], { env: { ...env, ...changes } });
  expect(stderr).toMatch(cause);
  expect(stderr).not.toContain('7731');
  expect(code).toBe(1);
});

describe('OAUTHBEARER', () => {
  /** Unsigned, which Kafka's own validator for tests accepts. */
  function tokenFor(seconds) {
    const now = Date.now() / 1000;
    const parts = [{ alg: 'none' }, { sub: 'worker', iat: now - 60, exp: now + seconds }];
    return `${parts.map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.')}.`;
  }

  async function issuer(seconds) {
    const grants = [];
    const server = createServer(async (request, response) => {
      const known = request.headers.authorization === `Basic ${btoa(`worker:${KAFKA_PASSWORD}`)}`;
      grants.push(Buffer.concat(await request.toArray()).toString());
      const answer = known
        ? { access_token: tokenFor(seconds), expires_in: seconds }
        : { error: 'invalid_client' };
      response.writeHead(known ? 200 : 401).end(JSON.stringify(answer));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close().closeAllConnections());
    return { grants, url: `http://127.0.0.1:${server.address().port}/token` };
  }

  test('a worker outlives its tokens, asks for each once, and logs none', async () => {
    const { url, grants } = await issuer(10);
    const deployment = await deploySecured({ topicPrefix: 'shop-oauth', partitions: 1 });
    const login = ['--kafka-sasl', 'oauthbearer', '--kafka-token-url', url, '--kafka-scope', 'kafka'];
    const worker = deployment.start(
      'analyzer',
      ...login,
      '--kafka-extensions',
      'logicalCluster=a',
      '--log-level',
      'debug',
    );
    await worker.logged('Joined');
    expect(grants).toEqual(['grant_type=client_credentials&scope=kafka']);
    await setTimeout(11_000);
    await deployment.submit(generatedReviews(20));
    await patiently(async () => expect(await deployment.read('opinions')).toHaveLength(20));
    expect(grants.length).toBeGreaterThan(1);
    expect(worker.entries('Joined')).toHaveLength(1);
    expect(worker.log).not.toMatch(/pass\S*7731|eyJ/);
  });

  test('a token is read from a file; a stale one, or a wrong secret, is named as the cause', async () => {
    const { env } = await deploySecured();
    const list = (...args) => runCommand(['dead-letters', '--kafka-sasl', 'oauthbearer', ...args], { env });
    const file = join(scratchFolder(), 'token');
    await writeFile(file, `${tokenFor(600)}\n`);
    expect(await list('--kafka-token-file', file)).toMatchObject({ code: 0 });
    await writeFile(file, tokenFor(-30));
    expect(await list('--kafka-token-file', file)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('invalid_token'),
    });
    const { code, stderr } = await list(
      '--kafka-token-url',
      (await issuer(600)).url,
      '--kafka-password',
      'wrong-7731',
    );
    expect([code, stderr]).toEqual([1, expect.stringContaining('answered 401 with invalid_client')]);
    expect(stderr).not.toContain('7731');
    expect(await list()).toMatchObject({ code: 2, stderr: expect.stringContaining('OAUTHBEARER needs') });
  });
});

describe('a cluster with a policy', () => {
  test('gets topics with the settings that it accepts, and the worker names the rest', async () => {
    const deployment = await deploy(servers, { partitions: 1 });
    const worker = deployment.start('analyzer', '--topic-prefix', 'shop-managed');
    await worker.logged('Started');
    expect(worker.log).toContain(
      'refuses max.message.bytes=8388608, unclean.leader.election.enable=false, min.insync.replicas=1 for shop-managed.opinions',
    );
    expect(worker.log).not.toMatch(/segment.ms|timestamp|expire/);
    const managed = await deploy(servers, { topicPrefix: 'shop-managed' });
    await managed.submit(generatedReviews(40));
    await patiently(async () => expect(await managed.read('opinions')).toHaveLength(40));
  });

  test('gets no topic that would lose reviews, and the worker lists what is missing', async () => {
    const { env } = await deploySecured();
    const { code, stderr } = await runCommand(['worker', 'ranker', '--topic-prefix', 'shop-uncompacted'], {
      env,
    });
    expect([code, stderr]).toEqual([1, expect.stringMatching(/uncompacted.opinions .*compact.*policy/)]);
    expect(stderr).not.toContain('uncompacted.reviews');
  });
});
