/** The one place that knows how reviews are stored. */
import { isDeepStrictEqual } from 'node:util';
import type { Change, StampedOpinions, Version } from '../messages/change.ts';
import { TEXT_FIELDS } from '../messages/review.ts';
import { messagePack, type PackedReview, packReview, unpackReview } from './packed-review.ts';
import type { Tables, Write } from './store.ts';
import { Lazy, type Stored } from './stored.ts';

/** All that a product holds under one id. The empty id holds the changes to the product as a whole. */
export interface Holding {
  id: string;
  /** The reviews that count: one for each source that uses the id. */
  current: StampedOpinions[];
  /** In order of arrival: the versions that count, and those that undo and the order of edits still need. */
  versions: Change[];
}

type Provenance = Pick<StampedOpinions, 'stamp' | 'importId' | 'merged'>;

/** A version that says the same as an earlier one, as when a file is imported again, is stored as its index. */
type Repeat = Provenance & { repeats: number };

interface Several<Version = Change | Repeat> {
  id: string;
  versions: Version[];
  current: { index: number; source?: string }[];
}

/** A lone version is stored as it is, which is also how format 1 stored every review, in JSON. */
type Entry = Change | Several;
type PackedEntry = PackedReview | [Several<Change | Repeat | PackedReview>];

const NO_PROVENANCE = { stamp: 0, importId: 0, merged: 0 };

export function saySame(a: Change, b: Change): boolean {
  return isDeepStrictEqual({ ...a, ...NO_PROVENANCE }, { ...b, ...NO_PROVENANCE });
}

export function holdingOf(version: Change): Holding {
  return { id: version.id, current: version.type === 'opinions' ? [version] : [], versions: [version] };
}

export class Holdings {
  readonly #productId: string;
  readonly #table: string;

  /** The table's name ends with its product's id, after a colon. */
  constructor(table: string) {
    this.#productId = table.slice(table.indexOf(':') + 1);
    this.#table = table;
  }

  async getMany(tables: Tables, ids: readonly string[]): Promise<(Holding | undefined)[]> {
    return (await tables.get(this.#table, ids)).map((stored) => (stored ? this.#read(stored) : undefined));
  }

  async get(tables: Tables, id: string): Promise<Holding | undefined> {
    return (await this.getMany(tables, [id]))[0];
  }

  async *pages(tables: Tables): AsyncIterable<Holding[]> {
    for await (const page of tables.scan(this.#table)) yield page.map(([, stored]) => this.#read(stored));
  }

  /** A holding with no version is removed. */
  put(holding: Holding): Write {
    if (holding.versions.length === 0) return [this.#table, holding.id];
    return [this.#table, holding.id, new Lazy(entryOf(holding), encode)];
  }

  /** Stores a new review, without reading it if it came packed. */
  putLone({ heading, packed, read }: Version): Write {
    return [this.#table, heading.id, packed ?? new Lazy(read(), encode)];
  }

  #read(stored: Stored): Holding {
    if (stored instanceof Lazy) return holdingIn(stored.value as Entry);
    return holdingIn(typeof stored === 'string' ? JSON.parse(stored) : decode(stored, this.#productId));
  }
}

/** MessagePack's text is UTF-8, which cannot hold half of a surrogate pair as JSON can. */
function isPackable(version: Change | Repeat): version is StampedOpinions {
  const isOpinions = 'type' in version && version.type === 'opinions';
  return isOpinions && TEXT_FIELDS.every((field) => version[field]?.isWellFormed() ?? true);
}

/** The bytes that the store keeps of a review's only version. Any other change has none. */
export function packedAlone(change: Change): Buffer | undefined {
  return isPackable(change) ? messagePack.pack(packReview(change)) : undefined;
}

function encode(entry: Entry): string | Buffer {
  if ('type' in entry) return packedAlone(entry) ?? JSON.stringify(entry);
  if (entry.versions.some((each) => 'mentions' in each && !isPackable(each))) return JSON.stringify(entry);
  const versions = entry.versions.map((version) => (isPackable(version) ? packReview(version) : version));
  return messagePack.pack([{ ...entry, versions }] satisfies PackedEntry);
}

function decode(bytes: Buffer, productId: string): Entry {
  const packed: PackedEntry = messagePack.unpack(bytes);
  if (packed.length !== 1) return unpackReview(packed, productId);
  const versions = packed[0].versions.map((each) =>
    Array.isArray(each) ? unpackReview(each, productId) : each,
  );
  return { ...packed[0], versions };
}

function entryOf({ id, current, versions }: Holding): Entry {
  const [first] = versions;
  if (versions.length === 1 && (first.type !== 'opinions' || current[0] === first)) return first;
  const indexes = new Map(versions.map(({ stamp }, index) => [stamp.join(), index]));
  return {
    id,
    versions: versions.map((version, index) => {
      if (version.type !== 'opinions' || index === 0 || !saySame(version, versions[index - 1]))
        return version;
      const { stamp, importId, merged } = version;
      return { repeats: index - 1, stamp, importId, merged };
    }),
    current: current.map(({ stamp, source }) => ({
      index: indexes.get(stamp.join()) ?? 0,
      source,
    })),
  };
}

function holdingIn(entry: Entry): Holding {
  if ('type' in entry) return holdingOf(entry);
  const versions: Change[] = [];
  for (const version of entry.versions) {
    if ('type' in version) versions.push(version);
    else {
      const { repeats, stamp, importId, merged } = version;
      versions.push({ ...(versions[repeats] as StampedOpinions), stamp, importId, merged });
    }
  }
  const current = entry.current.map(({ index, source }) => {
    const version = versions[index] as StampedOpinions;
    return version.source === source ? version : { ...version, source };
  });
  return { id: entry.id, current, versions };
}
