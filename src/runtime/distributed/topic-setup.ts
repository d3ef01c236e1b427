import kafkajs, { type Admin, type Kafka } from 'kafkajs';
import { causeOf, InputError, UsageError } from '../../messages/errors.ts';
import { DEFAULT_TOPIC_PREFIX, type DistributedOptions, type Log } from './options.ts';
import { pause } from './persist.ts';
import { auditPartitions, auditSettings } from './topic-audit.ts';
import { declarationOf, type Shape, type Topic, Topics } from './topics.ts';

const REPLICAS = 3;
/** Kafka's defaults, for a user who may not read a topic's settings. */
const DEFAULT_MAX_BYTES = 1024 * 1024;
const DEFAULT_SEGMENT_MS = 7 * 86_400_000;
const APPEAR_ATTEMPTS = 100;

/** Creates those of `wanted` that are missing, and reports the settings of the others that are unsafe. */
export async function openTopics(
  kafka: Kafka,
  wanted: readonly Topic[],
  options: DistributedOptions,
  log: Log,
): Promise<Topics> {
  const prefix = options.topicPrefix ?? DEFAULT_TOPIC_PREFIX;
  if (!/^[\w.-]{1,200}$/.test(prefix)) {
    throw new UsageError('--topic-prefix takes up to 200 letters, digits, dots, dashes and underscores.');
  }
  const named = new Map(wanted.map((topic) => [`${prefix}.${topic}`, topic]));
  const admin = kafka.admin();
  try {
    await admin.connect();
    await createMissing(admin, prefix, named, options.partitions);
    const counts = await partitionCounts(admin, [...named.keys()]);
    const shapes = new Map<string, Shape>();
    const findings = auditPartitions(prefix, counts);
    for (const [name, topic] of named) {
      const settings = await settingsOf(admin, name, log);
      findings.push(...auditSettings(name, declarationOf(topic), settings));
      shapes.set(name, {
        partitions: counts.get(name) ?? 0,
        maxBytes: Number(settings.get('max.message.bytes') ?? DEFAULT_MAX_BYTES),
        segmentMs: Number(settings.get('segment.ms') ?? DEFAULT_SEGMENT_MS),
      });
    }
    for (const { fatal, text } of findings) if (!fatal) log.warn(text);
    const faults = findings.filter(({ fatal }) => fatal).map(({ text }) => text);
    if (faults.length > 0) throw new InputError(faults.join('\n'));
    return new Topics(prefix, shapes);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      `Cannot use Kafka at ${options.kafka}: ${causeOf(error)}. Check the address, and the TLS and SASL options.`,
    );
  } finally {
    await admin.disconnect();
  }
}

const isDivided = (topic: Topic) => declarationOf(topic).partitions > 1;

async function createMissing(
  admin: Admin,
  prefix: string,
  named: Map<string, Topic>,
  partitions?: number,
): Promise<void> {
  const existing = new Set(await admin.listTopics());
  const missing = [...named].filter(([name]) => !existing.has(name));
  if (missing.length === 0) return;
  const replicationFactor = Math.min((await admin.describeCluster()).brokers.length, REPLICAS);
  // A topic that a new release adds must be divided like the opinions that are there.
  const opinions = `${prefix}.opinions`;
  const shared = existing.has(opinions)
    ? (await partitionCounts(admin, [opinions])).get(opinions)
    : partitions;
  const topics = missing.map(([name, topic]) => {
    const declared = declarationOf(topic);
    const config = { ...declared.config, 'min.insync.replicas': replicationFactor === REPLICAS ? '2' : '1' };
    return {
      topic: name,
      numPartitions: (isDivided(topic) && shared) || declared.partitions,
      replicationFactor,
      configEntries: Object.entries(config).map(([name, value]) => ({ name, value })),
    };
  });
  try {
    // kafkajs's own wait for leaders can fail on a KRaft cluster. A topic that another worker won is no error.
    await admin.createTopics({ topics, waitForLeaders: false, timeout: 20_000 });
  } catch (error) {
    const cause = causeOf((error as kafkajs.KafkaJSAggregateError).errors?.[0] ?? error);
    throw new InputError(
      `Cannot create ${missing.map(([name]) => name).join(', ')}: ${cause}. ` +
        "Allow this user to, or create them as the package's topics folder declares.",
    );
  }
}

/** A new topic takes a moment to reach every broker. */
async function partitionCounts(admin: Admin, names: string[]): Promise<Map<string, number>> {
  for (let attempt = 1; ; attempt++) {
    try {
      const { topics } = await admin.fetchTopicMetadata({ topics: names });
      return new Map(topics.map(({ name, partitions }) => [name, partitions.length]));
    } catch (error) {
      if (attempt === APPEAR_ATTEMPTS) throw error;
      await pause(100);
    }
  }
}

async function settingsOf(admin: Admin, name: string, log: Log): Promise<Map<string, string>> {
  try {
    const { resources } = await admin.describeConfigs({
      resources: [{ type: kafkajs.ConfigResourceTypes.TOPIC, name }],
      includeSynonyms: false,
    });
    return new Map(
      resources[0].configEntries.map(({ configName, configValue }) => [configName, configValue]),
    );
  } catch (error) {
    log.warn(`The settings of ${name} were not checked: ${causeOf(error)}. Allow DescribeConfigs on it.`);
    return new Map();
  }
}
