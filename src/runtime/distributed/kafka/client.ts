import { connect, isIP } from 'node:net';
import { connect as connectTls } from 'node:tls';
import kafkajs, { type ISocketFactory, type Kafka, type KafkaConfig, type SASLOptions } from 'kafkajs';
import { UsageError } from '../../../messages/errors.ts';
import type { DistributedOptions, Log } from '../options.ts';
import { tlsOptions } from '../tls.ts';
import { oauthLogin } from './oauth.ts';
import { repairKafkajs } from './repairs.ts';

const KEEP_ALIVE_MS = 60_000;

/** `mayWrite` is asked at the last moment before any request leaves; a refusal breaks the connection. */
export function kafkaClient(options: DistributedOptions, log: Log, mayWrite?: () => boolean): Kafka {
  repairKafkajs();
  return new kafkajs.Kafka({
    clientId: 'aspectrank',
    brokers: brokersOf(options),
    ssl: sslOf(options),
    ...loginOf(options),
    connectionTimeout: 5000,
    // Callers outlast an outage themselves, with fresh connections.
    retry: { retries: 2, initialRetryTime: 100 },
    socketFactory: mayWrite && guardedSockets(mayWrite),
    logLevel: kafkajs.logLevel.WARN,
    logCreator: () => (entry) => log.debug({ cause: entry.log.error }, `kafkajs: ${entry.log.message}`),
  });
}

function brokersOf({ kafka }: DistributedOptions): string[] {
  const brokers = kafka.split(',').map((broker) => broker.trim());
  const valid = (broker: string) => /^[\w.-]+:\d+$/.test(broker) && URL.canParse(`kafka://${broker}`);
  if (brokers.every(valid)) return brokers;
  throw new UsageError('--kafka takes brokers as host:port, separated by commas, such as localhost:9092.');
}

function sslOf({
  kafkaTls,
  kafkaCa: ca,
  kafkaCert: cert,
  kafkaKey: key,
}: DistributedOptions): KafkaConfig['ssl'] {
  return kafkaTls || ca || cert || key ? tlsOptions('kafka', { ca, cert, key }) : undefined;
}

function loginOf(options: DistributedOptions): Partial<KafkaConfig> {
  const { kafkaSasl: mechanism, kafkaUsername: username, kafkaPassword: password } = options;
  if (mechanism === 'oauthbearer') return oauthLogin(options);
  if (mechanism && username && password) return { sasl: { mechanism, username, password } as SASLOptions };
  if (!mechanism && !username && !password) return {};
  throw new UsageError('SASL needs all of --kafka-sasl, --kafka-username and ASPECTRANK_KAFKA_PASSWORD.');
}

function guardedSockets(mayWrite: () => boolean): ISocketFactory {
  return ({ host, port, ssl, onConnect }) => {
    const socket = ssl
      ? connectTls({ host, port, servername: isIP(host) ? undefined : host, ...ssl }, onConnect)
      : connect({ host, port }, onConnect);
    const write = socket.write.bind(socket);
    socket.write = (request: Uint8Array) => {
      if (mayWrite()) return write(request);
      socket.destroy(new Error('the time allowed for sending has passed'));
      return false;
    };
    return socket.setKeepAlive(true, KEEP_ALIVE_MS);
  };
}
