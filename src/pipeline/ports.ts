import type { Observable } from 'rxjs';
import type { Alert } from '../messages/alert.ts';
import type { Change, Stamp, Version, VersionKey } from '../messages/change.ts';
import type { DeadLetter } from '../messages/dead-letter.ts';
import type { Acceptance } from '../messages/incoming.ts';
import type { Publication } from '../messages/publication.ts';
import type { Submission } from '../messages/review.ts';
import type { Catalogue } from '../messages/themes.ts';
import type { Store, Tables, Write } from '../store/store.ts';

/** A log and a store: all that the topology, the server and the commands know of where they run. */
export interface Runtime {
  /** Appends to the reviews log, and resolves once that is durable. */
  submit(entries: readonly Entry[]): Promise<void>;
  /** How many messages wait in the two logs. It may be a second or so out of date. */
  backlog(): Promise<number>;
  /** Those messages, to be read before the store: each that is accepted is in the one or the other, or in both. */
  pending(): AsyncIterable<(ReviewRecord | Version)[]>;
  /** Subscribing takes on the analyzer's role; each feed is a share of the reviews log. */
  feeds(): Observable<ReviewFeed>;
  /** Subscribing takes on the ranker's role; a partition comes each time that one is gained or rewound. */
  partitions(): Observable<Partition>;
  /** What any ranker publishes from now on. A message may come twice. */
  publications(): Observable<Publication>;
  store: Store;
  /** Edits of the stored taxonomy, what people have done about alerts, and the starts of analyzers. */
  taxonomy: EditLog;
  /** The history of imports. */
  imports: Pick<EditLog, 'append' | 'read'>;
  /** What keeps this process from doing its work now. It is ready when there is nothing. */
  faults(): Promise<string[]>;
  /** Ends all feeds and partitions, so that their work in flight drains and the two streams complete. */
  stop(): void;
  close(): Promise<void>;
}

/** A small log that keeps every edit, and that every process reads whole. */
export interface EditLog {
  /** Resolves once the edit is durable. */
  append(json: string): Promise<void>;
  /** From a position to the end, each with the position after it. The first position is 0. */
  read(from: number): Promise<{ json: string; next: number }[]>;
  /** Emits soon after any process has appended. */
  appended: Observable<unknown>;
}

export interface Entry {
  submission: Submission;
  /** Given when a stored review is analysed again, so that it keeps its place among its versions. */
  stamp?: Stamp;
}

export interface LogRecord {
  value: string;
  /** Where it stands, for a dead letter. */
  origin: string;
}

export interface ReviewRecord extends LogRecord {
  acceptedAt: number;
  offset: number;
  stamp?: Stamp;
  /** What it stands for, where the log may hold other things than messages. */
  accepted?: Acceptance[];
}

export interface ReviewFeed {
  /** Pulled only as fast as batches are forwarded. It ends when the share is lost. */
  batches: AsyncIterable<{ records: ReviewRecord[]; position: string }>;
  /** Called once per batch, in order. When it resolves, the reviews up to `position` need not come again. */
  forward(analyzed: { changes: Change[]; deadLetters: DeadLetter[]; position: string }): Promise<void>;
}

/** A share of the opinions log and its tables, owned by one ranker at a time. */
export interface Partition {
  tables: Tables;
  /** Whether a product, or any other key, belongs to it. Absent where there is only one partition. */
  owns?(productId: string): boolean;
  /** From the position of the last commit on. It ends when the partition is lost or must be rewound. */
  batches: AsyncIterable<OpinionsBatch>;
  /** Given when the store is behind what was published. Nothing is published until a batch is `caughtUp`. */
  recovery?: Recovery;
  /** Whether the opinions outlast their commit, in a log that other partitions share. */
  keepsLog?: boolean;
  /** Given by a store that erases, each time that it is opened, the words of all earlier deletions. */
  openedAt?: number;
  /** Atomic, and called one at a time. Rejects with `OwnershipLost` if this ranker may no longer write. */
  commit(commit: Commit): Promise<void>;
}

export interface OpinionsBatch {
  /** A `Version` where the log knows that an analyzer wrote it; any other is checked. A batch may be empty. */
  records: (Version | LogRecord)[];
  position: string;
  /** How many messages wait behind this batch on their way to the partition. */
  lag: number;
  /** The versions whose last record in the batch retires them. Only a recovery needs them. */
  retired?: VersionKey[];
  /** Ends a recovery. */
  caughtUp?: boolean;
}

export interface Recovery {
  /** The last version published of each product. */
  versions: ReadonlyMap<string, number>;
  /** The last state sent of each alert, by product. */
  alerts: ReadonlyMap<string, Alert[]>;
  /** The last catalogue published of each product. */
  catalogues: ReadonlyMap<string, Catalogue>;
}

/** The writes and the position take effect together; the rest then goes out at least once. */
export interface Commit {
  writes: Write[];
  /** Absent when no input was consumed. */
  position?: string;
  publications?: Publication[];
  deadLetters?: DeadLetter[];
  /** Versions that lost to another, and so can leave the opinions log. */
  retired?: VersionKey[];
  /** For the opinions log, of any product. They must be there before the retired versions leave it. */
  logged?: Change[];
  /** The writes may replace deleted words, which must then leave the store's files. */
  erases?: boolean;
}

export class OwnershipLost extends Error {
  override name = 'OwnershipLost';
}
