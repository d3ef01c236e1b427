import { randomUUID } from 'node:crypto';
import { InputError } from '../../../messages/errors.ts';
import { OwnershipLost } from '../../../pipeline/ports.ts';
import { STORE_FORMAT } from '../../../store/layout.ts';
import type { Write } from '../../../store/store.ts';
import { encoded } from '../../../store/stored.ts';
import type { Topics } from '../topics.ts';
import type { StoreRedis } from './connect.ts';
import { type Attempt, keyOf } from './tables.ts';

/** The adapter's own table. It is written like any other, and so in the same atomic step. */
export const CONTROL = 'control';

/** What the partition's last owner left. */
export interface Handover {
  /** The offset to go on from. */
  position?: number;
  /** The serial of the last publication that was committed. */
  published: number;
  outbox?: string;
}

/** Refuses tables that this release cannot read, or that were laid out for other topics. */
export async function checkStore(redis: StoreRedis, topics: Topics): Promise<void> {
  const [format, partitions] = await redis.hmget(keyOf(topics.prefix, 0, CONTROL), 'format', 'partitions');
  if (format !== null) checkLayout(topics, format, partitions);
}

function checkLayout(topics: Topics, format: string | null, partitions: string | null): void {
  if (!(Number(format) <= STORE_FORMAT)) {
    throw new InputError(
      `Redis holds data of format ${format}, and this release reads format ${STORE_FORMAT}. ` +
        'Upgrade aspectrank, or give it an empty Redis to rebuild.',
    );
  }
  const count = topics.places('opinions').length;
  if (partitions !== String(count)) {
    throw new InputError(
      `Redis holds ${partitions} partitions and ${topics.name('opinions')} has ${count}. ` +
        'Their number cannot change: start again under another --topic-prefix.',
    );
  }
}

/** The right to write one partition's tables, until another ranker claims it or Redis forgets. */
export class Claim {
  readonly #topics: Topics;
  readonly #partition: number;
  readonly #attempt: Attempt;
  /** Random, since a counter would repeat after Redis is emptied. */
  readonly #epoch = randomUUID();
  #commits = 0;

  constructor(topics: Topics, partition: number, attempt: Attempt) {
    this.#topics = topics;
    this.#partition = partition;
    this.#attempt = attempt;
  }

  async take(): Promise<Handover> {
    const count = String(this.#topics.places('opinions').length);
    const [format, partitions, commits, position, published, outbox] = await this.#attempt((redis) =>
      redis.claim(this.#key(CONTROL), this.#epoch, String(STORE_FORMAT), count),
    );
    checkLayout(this.#topics, format, partitions);
    this.#commits = Number(commits);
    return {
      position: position ? Number(position) : undefined,
      published: Number(published),
      outbox: outbox ?? undefined,
    };
  }

  /** One at a time. With no writes, it only checks the claim. Rejects with `OwnershipLost` if that has ended. */
  async write(writes: readonly Write[]): Promise<void> {
    const after = this.#commits + (writes.length > 0 ? 1 : 0);
    const indexes = new Map([[CONTROL, 1]]);
    const values: (string | number | Buffer)[] = [this.#epoch, this.#commits, after];
    for (const [table, field, value] of writes) {
      const index = indexes.get(table) ?? indexes.size + 1;
      indexes.set(table, index);
      values.push(value === undefined ? -index : index, field, encoded(value ?? ''));
    }
    const keys: typeof values = Array.from(indexes.keys(), (table) => this.#key(table));
    const outcome = await this.#attempt((redis) => redis.commit(keys.length, keys.concat(values)));
    if (outcome === 'taken') throw new OwnershipLost('another ranker has claimed the partition');
    if (outcome === 'rewound') throw new OwnershipLost('Redis was emptied or rolled back');
    this.#commits = after;
  }

  #key(table: string): string {
    return keyOf(this.#topics.prefix, this.#partition, table);
  }
}
