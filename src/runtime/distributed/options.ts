import type { Logger } from 'pino';

export const SASL_MECHANISMS = ['plain', 'scram-sha-256', 'scram-sha-512', 'oauthbearer'] as const;
export const DEFAULT_TOPIC_PREFIX = 'aspectrank';
export const DEFAULT_SESSION_SECONDS = 10;

/** Certificates and keys are paths of PEM files. */
export interface DistributedOptions {
  /** Brokers as host:port, separated by commas. */
  kafka: string;
  topicPrefix?: string;
  /** For the topics that do not exist yet. */
  partitions?: number;
  /** A topic of the user's own to read reviews from, and how to read its rows. */
  topic?: string;
  map?: string[];
  scale?: string;
  product?: string;
  /** Seconds of silence after which a worker's partitions go to the others. */
  sessionTimeout?: number;
  kafkaTls?: boolean;
  kafkaCa?: string;
  kafkaCert?: string;
  kafkaKey?: string;
  kafkaSasl?: (typeof SASL_MECHANISMS)[number];
  /** For OAUTHBEARER, these two are the client's id and secret at `kafkaTokenUrl`. */
  kafkaUsername?: string;
  kafkaPassword?: string;
  kafkaTokenUrl?: string;
  kafkaTokenFile?: string;
  kafkaScope?: string;
  /** SASL extensions as name=value, separated by commas. */
  kafkaExtensions?: string;
  /** A redis:// or rediss:// URL. An analyzer needs none. */
  redis?: string;
  redisPassword?: string;
  redisCa?: string;
  redisCert?: string;
  redisKey?: string;
}

export type Log = Pick<Logger, 'debug' | 'info' | 'warn' | 'error'>;
