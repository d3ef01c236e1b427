/** The one place that knows how reviews are stored. */
import { isDeepStrictEqual } from 'node:util';
import type { Change, StampedOpinions, Version } from '../messages/change.ts';
import { LazyJson } from '../messages/json.ts';
import type { Tables, Write } from './store.ts';
import { Table } from './table.ts';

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

/** A lone version is stored as it is, which is also how format 1 stored every review. */
type Packed =
  Change | { id: string; versions: (Change | Repeat)[]; current: { index: number; source?: string }[] };

const NO_PROVENANCE = { stamp: 0, importId: 0, merged: 0 };

export function saySame(a: Change, b: Change): boolean {
  return isDeepStrictEqual({ ...a, ...NO_PROVENANCE }, { ...b, ...NO_PROVENANCE });
}

export function holdingOf(version: Change): Holding {
  return { id: version.id, current: version.type === 'opinions' ? [version] : [], versions: [version] };
}

export class Holdings {
  readonly #table: Table<Packed>;

  constructor(name: string) {
    this.#table = new Table(name);
  }

  async getMany(tables: Tables, ids: readonly string[]): Promise<(Holding | undefined)[]> {
    return (await this.#table.getMany(tables, ids)).map((packed) => packed && unpack(packed));
  }

  async get(tables: Tables, id: string): Promise<Holding | undefined> {
    return (await this.getMany(tables, [id]))[0];
  }

  async *pages(tables: Tables): AsyncIterable<Holding[]> {
    for await (const page of this.#table.pages(tables)) yield page.map(unpack);
  }

  /** A holding with no version is removed. */
  put(holding: Holding): Write {
    if (holding.versions.length === 0) return this.#table.remove(holding.id);
    return [this.#table.name, holding.id, new LazyJson(pack(holding))];
  }

  /** Stores a new review without reading it. */
  putLone({ heading, json }: Version): Write {
    return [this.#table.name, heading.id, json];
  }
}

function pack({ id, current, versions }: Holding): Packed {
  const [first] = versions;
  if (versions.length === 1 && (first.type !== 'opinions' || current[0] === first)) return first;
  return {
    id,
    versions: versions.map((version, index) => {
      if (version.type !== 'opinions' || index === 0 || !saySame(version, versions[index - 1]))
        return version;
      const { stamp, importId, merged } = version;
      return { repeats: index - 1, stamp, importId, merged };
    }),
    current: current.map(({ stamp, source }) => ({
      index: versions.findIndex((version) => isDeepStrictEqual(version.stamp, stamp)),
      source,
    })),
  };
}

function unpack(packed: Packed): Holding {
  if ('type' in packed) return holdingOf(packed);
  const versions: Change[] = [];
  for (const version of packed.versions) {
    if ('type' in version) versions.push(version);
    else {
      const { repeats, stamp, importId, merged } = version;
      versions.push({ ...(versions[repeats] as StampedOpinions), stamp, importId, merged });
    }
  }
  const current = packed.current.map(({ index, source }) => {
    const version = versions[index] as StampedOpinions;
    return version.source === source ? version : { ...version, source };
  });
  return { id: packed.id, current, versions };
}
