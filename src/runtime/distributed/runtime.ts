import { ReplyError } from 'ioredis';
import {
  connect,
  count,
  defer,
  EMPTY,
  exhaustMap,
  firstValueFrom,
  from,
  ignoreElements,
  map,
  merge,
  mergeMap,
  type Observable,
  of,
  Subject,
  share,
  takeUntil,
  timeout,
  timer,
} from 'rxjs';
import { causeOf, InputError, UsageError } from '../../messages/errors.ts';
import type { Publication } from '../../messages/publication.ts';
import type { EditLog, Entry, Partition, ReviewFeed, Runtime } from '../../pipeline/ports.ts';
import type { Store, Tables } from '../../store/store.ts';
import { Backlog } from './backlog.ts';
import { type Connections, connectKafka } from './connections.ts';
import { editLog } from './edit-log.ts';
import { reviewFeed } from './feed.ts';
import { Follower } from './kafka/follower.ts';
import { Membership } from './kafka/membership.ts';
import type { Place } from './kafka/reader.ts';
import { Sender } from './kafka/sender.ts';
import { DEFAULT_SESSION_SECONDS, type DistributedOptions, type Log } from './options.ts';
import { findOwnTopic, type OwnTopic } from './own-topic.ts';
import { claimRepeatedly } from './partition-owner.ts';
import { unavailable } from './patiently.ts';
import { pendingRecords } from './pending.ts';
import { rebuildCheck } from './rebuilding.ts';
import { CONTROL, checkStore } from './redis/claim.ts';
import { connectRedis, type StoreRedis } from './redis/connect.ts';
import { redisTables } from './redis/tables.ts';
import { followPublications, positionsAt } from './subscription.ts';
import { TOPICS } from './topics.ts';
import { trimReviews } from './trim.ts';

const TRIM_EVERY_MS = 3_600_000;
/** Within the time that a probe is given. */
const PROBE_MS = 3000;

/** With so many reviews waiting for the analyzers, a ranker fetches larger batches less often. */
const UNHURRIED_FROM_REVIEWS = 1500;

/** Checks the topics and, if one is named, Redis. Every other connection is made by the role that uses it. */
export async function openDistributed(options: DistributedOptions, log: Log): Promise<Runtime> {
  const redis = options.redis === undefined ? undefined : await connectRedis(options.redis, options, log);
  try {
    const connections = await connectKafka(options, TOPICS, log);
    if (redis) await checkStore(redis, connections.topics);
    return new DistributedRuntime(options, connections, redis, await findOwnTopic(options, connections));
  } catch (error) {
    redis?.disconnect();
    if (!(error instanceof ReplyError)) throw error;
    throw new InputError(`Cannot use Redis: ${causeOf(error)}. Check the user's rights.`);
  }
}

/** Kafka is the log and Redis the store. */
class DistributedRuntime implements Runtime {
  readonly store: Store;
  readonly taxonomy: EditLog;
  readonly imports: Runtime['imports'];
  readonly #connections: Connections;
  readonly #redis?: StoreRedis;
  readonly #publisher: Sender;
  readonly #analyzers: Role;
  readonly #rankers: Role;
  /** The analyzers as readers of the user's own topic. */
  readonly #own?: Role & { topic: OwnTopic };
  readonly #roles: Role[];
  readonly #publications: Observable<Publication>;
  readonly #closed = new Subject<void>();
  #stopped = false;

  constructor(options: DistributedOptions, connections: Connections, redis?: StoreRedis, own?: OwnTopic) {
    const { topics } = connections;
    const partitions = topics
      .places('opinions')
      .map(({ partition }) =>
        redisTables(topics.prefix, partition, (command) =>
          command(this.#needRedis()).catch(unavailable('Redis')),
        ),
      );
    const isRebuilding = rebuildCheck(connections, partitions);
    this.store = {
      partitions,
      partitionOf: (productId) => partitions[topics.placeOf('opinions', productId).partition],
      isRebuilding: (productId) => isRebuilding(productId).catch(unavailable('Kafka')),
    };
    this.taxonomy = editLog(connections, 'taxonomy');
    this.imports = editLog(connections, 'imports');
    this.#connections = connections;
    this.#redis = redis;
    this.#publisher = new Sender(options, connections.log, topics.maxBytes);
    this.#analyzers = roleOf(topics.group('analyzer'), topics.places('reviews'), options, connections);
    const { backlog } = this.#analyzers;
    this.#rankers = roleOf(topics.group('ranker'), topics.places('opinions'), options, connections, backlog);
    this.#own = own && { ...roleOf(own.groupId, own.places, options, connections), topic: own };
    this.#roles = [this.#analyzers, this.#rankers, ...(this.#own ? [this.#own] : [])];
    this.#publications = defer(() => {
      const now = Date.now();
      return followPublications(connections, () => positionsAt(connections, now));
    }).pipe(takeUntil(this.#closed), share());
  }

  submit(entries: readonly Entry[]): Promise<void> {
    return this.#connections.submit(entries);
  }

  async backlog(): Promise<number> {
    const waiting = await Promise.all(this.#roles.map(({ backlog }) => backlog.waiting())).catch(
      unavailable('Kafka'),
    );
    return waiting.reduce((sum, messages) => sum + messages);
  }

  async *pending(): ReturnType<Runtime['pending']> {
    const positionOf = async (tables: Tables) => Number((await tables.get(CONTROL, ['position']))[0] ?? 0);
    try {
      const applied = () => Promise.all(this.store.partitions.map(positionOf));
      yield* pendingRecords(this.#connections, applied, this.#own?.topic);
    } catch (error) {
      unavailable('Kafka')(error);
    }
  }

  feeds(): Observable<ReviewFeed> {
    const feedsOf = ({ membership, follower }: Role, own?: OwnTopic) =>
      membership.shares().pipe(map((share) => reviewFeed(share, follower, this.#connections, own)));
    const trimming = timer(0, TRIM_EVERY_MS).pipe(
      exhaustMap(() => trimReviews(this.#connections, Date.now())),
      ignoreElements(),
    );
    return merge(feedsOf(this.#analyzers), this.#own ? feedsOf(this.#own, this.#own.topic) : EMPTY).pipe(
      connect((feeds) => merge(feeds, trimming.pipe(takeUntil(feeds.pipe(count()))))),
    );
  }

  partitions(): Observable<Partition> {
    const { membership, follower } = this.#rankers;
    const connections = {
      ...this.#connections,
      redis: this.#needRedis(),
      follower,
      publisher: this.#publisher,
      reviewsBacklog: this.#analyzers.backlog,
    };
    return membership.shares().pipe(mergeMap((share) => claimRepeatedly(share, connections)));
  }

  publications(): Observable<Publication> {
    return this.#publications;
  }

  async faults(): Promise<string[]> {
    if (this.#stopped) return ['The process is stopping'];
    const probes = [probe('Kafka', this.backlog())];
    if (this.#redis) probes.push(probe('Redis', this.#redis.ping().catch(unavailable('Redis'))));
    return [
      ...(await Promise.all(probes)),
      ...this.#roles.map(({ membership }) => membership.fault),
      ...this.#connections.outages.causes,
    ].filter((fault) => fault !== undefined);
  }

  stop(): void {
    this.#stopped = true;
    for (const { membership } of this.#roles) membership.stop();
  }

  async close(): Promise<void> {
    this.stop();
    this.#closed.next();
    await Promise.all(
      this.#roles.flatMap(({ membership, follower }) => [membership.close(), follower.close()]),
    );
    await Promise.all([this.#connections.close(), this.#publisher.close()]);
    this.#redis?.disconnect();
  }

  #needRedis(): StoreRedis {
    if (!this.#redis) throw new UsageError('This role needs Redis. Give its URL with --redis.');
    return this.#redis;
  }
}

/** Nothing if the server answers in time, and else the cause. */
function probe(server: string, answer: Promise<unknown>): Promise<string | undefined> {
  const outcome = from(answer.then(() => undefined, causeOf));
  return firstValueFrom(
    outcome.pipe(timeout({ first: PROBE_MS, with: () => of(`${server} does not answer`) })),
  );
}

interface Role {
  membership: Membership;
  follower: Follower;
  backlog: Backlog;
}

function roleOf(
  groupId: string,
  input: Place[],
  options: DistributedOptions,
  connections: Connections,
  upstream?: Backlog,
): Role {
  const { kafka, log } = connections;
  const group = {
    groupId,
    topic: input[0].topic,
    sessionMs: (options.sessionTimeout ?? DEFAULT_SESSION_SECONDS) * 1000,
  };
  return {
    membership: new Membership(kafka, group, log),
    follower: new Follower(connections, () => (upstream?.overdue ?? 0) > UNHURRIED_FROM_REVIEWS),
    backlog: new Backlog(connections.reader, groupId, input),
  };
}
