import type { Admin, ITopicConfig, KafkaJSProtocolError } from 'kafkajs';
import { causeOf, InputError } from '../../messages/errors.ts';
import type { Log } from './options.ts';
import { isEssential } from './topic-audit.ts';
import { declarationOf, type Topic } from './topics.ts';

export interface Wanted {
  topic: Topic;
  name: string;
  partitions: number;
}

type Refusal = KafkaJSProtocolError & { topic: string };

const REPLICAS = 3;
const CLUSTER_DEFAULT = -1;
const REFUSED_SETTINGS = ['POLICY_VIOLATION', 'INVALID_CONFIG', 'INVALID_REPLICATION_FACTOR'];

/** Creates topics as declared or, where the cluster refuses that, with those settings that it takes. */
export async function createTopics(admin: Admin, wanted: readonly Wanted[], log: Log): Promise<void> {
  const replicas = Math.min((await admin.describeCluster()).brokers.length, REPLICAS);
  const refusals = await create(
    admin,
    wanted.map((each) => planOf(each, replicas)),
  );
  const missing: string[] = [];
  for (const each of wanted) {
    let refusal = refusals.find(({ topic }) => topic === each.name);
    if (refusal && REFUSED_SETTINGS.includes(refusal.type)) {
      [refusal] = await create(admin, [await acceptablePlan(admin, each, replicas, log)]);
    }
    if (refusal) missing.push(`  ${describe(each)}: ${causeOf(refusal)}`);
  }
  if (missing.length === 0) return;
  throw new InputError(
    [
      'Cannot create these topics:',
      ...missing,
      "Create them, or allow this user to. The package's topics folder has their other settings.",
    ].join('\n'),
  );
}

function planOf({ topic, name, partitions }: Wanted, replicationFactor: number): Required<ITopicConfig> {
  const safe = replicationFactor === REPLICAS ? '2' : '1';
  const config = {
    ...declarationOf(topic).config,
    ...(replicationFactor !== CLUSTER_DEFAULT && { 'min.insync.replicas': safe }),
  };
  return {
    topic: name,
    numPartitions: partitions,
    replicationFactor,
    replicaAssignment: [],
    configEntries: Object.entries(config).map(([name, value]) => ({ name, value })),
  };
}

/** A refusal does not name the setting at fault, so each is tried in a request that creates nothing. */
async function acceptablePlan(admin: Admin, wanted: Wanted, replicas: number, log: Log) {
  const accepts = async (plan: ITopicConfig) => (await create(admin, [plan], true)).length === 0;
  const essential = essentialSettings(wanted.topic);
  let plan = { ...planOf(wanted, replicas), configEntries: essential };
  if (!(await accepts(plan))) plan.replicationFactor = CLUSTER_DEFAULT;
  if (!(await accepts(plan))) return plan;

  const refused: string[] = [];
  for (const entry of planOf(wanted, plan.replicationFactor).configEntries) {
    if (isEssential(wanted.topic, entry.name)) continue;
    const fuller = { ...plan, configEntries: [...plan.configEntries, entry] };
    if (await accepts(fuller)) plan = fuller;
    else refused.push(`${entry.name}=${entry.value}`);
  }
  if (plan.replicationFactor !== replicas) refused.push(`a replication factor of ${replicas}`);
  log.warn(`The cluster refuses ${refused.join(', ')} for ${wanted.name}, so its own defaults apply.`);
  return plan;
}

/** Gives the refusals. A topic that another worker has just created is none. */
async function create(admin: Admin, topics: ITopicConfig[], validateOnly = false): Promise<Refusal[]> {
  try {
    // kafkajs's own wait for leaders can fail on a KRaft cluster.
    await admin.createTopics({ topics, validateOnly, waitForLeaders: false, timeout: 20_000 });
    return [];
  } catch (error) {
    const { errors } = error as { errors?: Refusal[] };
    if (!errors) throw error;
    return errors.filter(({ type }) => type !== 'TOPIC_ALREADY_EXISTS');
  }
}

function essentialSettings(topic: Topic): { name: string; value: string }[] {
  return Object.entries(declarationOf(topic).config)
    .filter(([name]) => isEssential(topic, name))
    .map(([name, value]) => ({ name, value }));
}

function describe({ topic, name, partitions }: Wanted): string {
  const settings = essentialSettings(topic).map(({ name, value }) => `${name}=${value}`);
  return `${name} (partitions=${partitions}, ${settings.join(', ')})`;
}
