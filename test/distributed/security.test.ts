import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import kafkajs from 'kafkajs';
import { beforeAll, expect, test } from 'vitest';
import { SILENT } from '../../src/runtime/distributed/client.ts';
import { kafkaClient } from '../../src/runtime/distributed/kafka/client.ts';
import { jsonLinesFile, runCommand } from '../support/command.ts';
import { analyzed, deploy, expectServed, generatedReviews, useServers } from './support/fixtures.ts';
import { run } from './support/programs.ts';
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
      const listener = {
        'ssl.keystore.type': 'PEM',
        'ssl.keystore.location': join(folder, 'store.pem'),
        'ssl.truststore.type': 'PEM',
        'ssl.truststore.location': cert,
        'ssl.client.auth': 'required',
        'sasl.enabled.mechanisms': 'PLAIN,SCRAM-SHA-256,SCRAM-SHA-512',
        'plain.sasl.jaas.config': `${LOGIN}.plain.PlainLoginModule required user_worker="${KAFKA_PASSWORD}";`,
        'scram-sha-256.sasl.jaas.config': `${LOGIN}.scram.ScramLoginModule required;`,
        'scram-sha-512.sasl.jaas.config': `${LOGIN}.scram.ScramLoginModule required;`,
      };
      return {
        ...Object.fromEntries(
          Object.entries(listener).map(([name, value]) => [`listener.name.second.${name}`, value]),
        ),
        'authorizer.class.name': 'org.apache.kafka.metadata.authorizer.StandardAuthorizer',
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

function deploySecured() {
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
    /Cannot create other.reviews.*authoriz/i,
  ],
  ['a wrong Redis password', { ASPECTRANK_REDIS_PASSWORD: 'wrong-pass-7731' }, /Cannot use Redis.*WRONGPASS/],
  ['an unknown Redis authority', { ASPECTRANK_REDIS_CA: '' }, /Cannot use Redis.*self.signed/],
])('with %s, a worker names the cause and shows no secret', async ([, changes, cause]) => {
  const { env } = await deploySecured();
  const { code, stderr } = await runCommand(['worker', 'ranker'], { env: { ...env, ...changes } });
  expect(stderr).toMatch(cause);
  expect(stderr).not.toContain('7731');
  expect(code).toBe(1);
});
