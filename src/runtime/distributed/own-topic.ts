import { choicesOf } from '../../intake/options.ts';
import { causeOf, InputError, UsageError } from '../../messages/errors.ts';
import type { RowOptions } from '../../pipeline/database/row.ts';
import type { Connections } from './connections.ts';
import type { Place } from './kafka/reader.ts';
import type { DistributedOptions } from './options.ts';
import { TOPICS } from './topics.ts';

/** A topic of the user's own. It is only ever read: never created, configured or trimmed. */
export interface OwnTopic {
  groupId: string;
  places: Place[];
  rows: RowOptions;
}

/** How the rows of `--topic` are read, if one is named. */
export function rowOptionsOf({ topic, map, scale, product }: DistributedOptions): RowOptions | undefined {
  if (topic !== undefined) return { ...choicesOf({ map, scale }), product };
  if (!map && !scale && !product) return undefined;
  throw new UsageError(
    '--map, --scale and --product describe the rows of your own topic. Name it with --topic.',
  );
}

export async function findOwnTopic(
  options: DistributedOptions,
  { kafka, topics }: Connections,
): Promise<OwnTopic | undefined> {
  const rows = rowOptionsOf(options);
  const name = options.topic;
  if (!rows || name === undefined) return undefined;
  if (TOPICS.some((topic) => topics.name(topic) === name))
    throw new UsageError(`${name} is aspectrank's own topic. --topic takes one of yours.`);
  const admin = kafka.admin({ retry: { retries: 3 } });
  try {
    await admin.connect();
    const [{ partitions }] = (await admin.fetchTopicMetadata({ topics: [name] })).topics;
    const places = partitions.map(({ partitionId }) => ({ topic: name, partition: partitionId }));
    return { groupId: `${topics.group('analyzer')}.${name}`, places, rows };
  } catch (error) {
    throw new InputError(
      `Cannot read the topic ${name}: ${causeOf(error)}. It must exist, and allow this user Read and Describe.`,
    );
  } finally {
    await admin.disconnect();
  }
}
