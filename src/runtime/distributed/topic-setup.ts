import kafkajs, { type Admin, type ConfigEntries, type Kafka } from 'kafkajs';
import { causeOf, InputError, UsageError } from '../../messages/errors.ts';
import { retry } from '../../retry.ts';
import { DAY_MS } from '../../trends/calendar.ts';
import { DEFAULT_TOPIC_PREFIX, type DistributedOptions, type Log } from './options.ts';
import { auditPartitions, auditSettings } from './topic-audit.ts';
import { createTopics } from './topic-creation.ts';
import { declarationOf, type Shape, type Topic, Topics } from './topics.ts';

/** Kafka's defaults, for a user who may not read a topic's settings. */
const DEFAULT_MAX_BYTES = 1024 * 1024;
const DEFAULT_SEGMENT_MS = 7 * DAY_MS;
const APPEAR_MS = 10_000;
/** The settings that mark a reviews topic as release 0.1.0 created it. */
const EXPIRING_REVIEWS = {
  'retention.ms': '604800000',
  'segment.ms': '86400000',
  'max.message.bytes': '2097152',
  'message.timestamp.type': 'LogAppendTime',
};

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
    await createMissing(admin, prefix, named, log, options.partitions);
    const counts = await partitionCounts(admin, [...named.keys()]);
    const shapes = new Map<string, Shape>();
    const findings = auditPartitions(prefix, counts);
    for (const [name, topic] of named) {
      const entries = await settingsOf(admin, name, log);
      const settings = new Map(entries.map(({ configName, configValue }) => [configName, configValue]));
      if (topic === 'reviews' && (await endExpiry(admin, name, entries, log)))
        settings.set('retention.ms', '-1');
      findings.push(...auditSettings(name, topic, settings));
      shapes.set(name, {
        partitions: counts.get(name) ?? 0,
        maxBytes: Number(settings.get('max.message.bytes') ?? DEFAULT_MAX_BYTES),
        segmentMs: Number(settings.get('segment.ms') ?? DEFAULT_SEGMENT_MS),
        expires: Number(settings.get('retention.ms')) >= 0,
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
  log: Log,
  partitions?: number,
): Promise<void> {
  const existing = new Set(await admin.listTopics());
  const missing = [...named].filter(([name]) => !existing.has(name));
  if (missing.length === 0) return;
  // A topic that a new release adds must be divided like the opinions that are there.
  const opinions = `${prefix}.opinions`;
  const shared = existing.has(opinions)
    ? (await partitionCounts(admin, [opinions])).get(opinions)
    : partitions;
  const wanted = missing.map(([name, topic]) => ({
    topic,
    name,
    partitions: (isDivided(topic) && shared) || declarationOf(topic).partitions,
  }));
  await createTopics(admin, wanted, log);
}

/** A new topic takes a moment to reach every broker. */
async function partitionCounts(admin: Admin, names: string[]): Promise<Map<string, number>> {
  const { topics } = await retry(() => admin.fetchTopicMetadata({ topics: names }), {
    firstWaitMs: 50,
    longestWaitMs: 500,
    signal: AbortSignal.timeout(APPEAR_MS),
  });
  return new Map(topics.map(({ name, partitions }) => [name, partitions.length]));
}

async function settingsOf(admin: Admin, name: string, log: Log): Promise<ConfigEntries[]> {
  try {
    const { resources } = await admin.describeConfigs({
      resources: [{ type: kafkajs.ConfigResourceTypes.TOPIC, name }],
      includeSynonyms: false,
    });
    return resources[0].configEntries;
  } catch (error) {
    log.warn(`The settings of ${name} were not checked: ${causeOf(error)}. Allow DescribeConfigs on it.`);
    return [];
  }
}

/** Lifts the retention that release 0.1.0 gave the reviews topic, and says whether it did. */
async function endExpiry(admin: Admin, name: string, entries: ConfigEntries[], log: Log): Promise<boolean> {
  const own = new Map(
    entries
      .filter(({ configSource }) => configSource === kafkajs.ConfigSource.TOPIC_CONFIG)
      .map(({ configName, configValue }) => [configName, configValue]),
  );
  if (Object.entries(EXPIRING_REVIEWS).some(([setting, value]) => own.get(setting) !== value)) return false;
  // The request replaces all of a topic's own settings.
  const configEntries = Array.from(own.set('retention.ms', '-1'), ([name, value]) => ({ name, value }));
  const resources = [{ type: kafkajs.ConfigResourceTypes.TOPIC, name, configEntries }];
  try {
    await admin.alterConfigs({ resources, validateOnly: false });
    log.info(`The topic ${name} no longer expires reviews; the analyzers trim what they have read.`);
    return true;
  } catch (error) {
    log.debug({ cause: causeOf(error) }, `Cannot change the retention of ${name}`);
    return false;
  }
}
