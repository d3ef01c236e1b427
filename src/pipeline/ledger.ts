import { isDeepStrictEqual } from 'node:util';
import {
  compareStamps,
  type Heading,
  type Marker,
  type Stamp,
  type Version,
  type VersionKey,
} from '../messages/change.ts';
import { reviewsOf } from '../store/layout.ts';
import type { Tables, Write } from '../store/store.ts';
import { versionOf } from './decode.ts';

/** What a batch of versions does to the store. */
export interface Settlement {
  writes: Write[];
  retired: VersionKey[];
  markers: Marker[];
  /** The reviews that are now different, in order. A repeat has no effect. */
  effects: { before?: Heading; after: Version }[];
}

type Held = Omit<Version, 'json'>;

const PRODUCT_MARKER_ID = '';

/** Decides which version of each review counts: the one with the latest stamp, whenever it arrives. */
export async function settle(tables: Tables, versions: readonly Version[]): Promise<Settlement> {
  const byProduct = new Map<string, Version[]>();
  for (const version of versions) {
    const group = byProduct.get(version.heading.productId);
    if (group) group.push(version);
    else byProduct.set(version.heading.productId, [version]);
  }
  const settlement: Settlement = { writes: [], retired: [], markers: [], effects: [] };
  await Promise.all(
    Array.from(byProduct, async ([productId, group]) => {
      const held = await heldVersions(tables, productId, group);
      for (const version of group) contest(version, held, settlement);
    }),
  );
  return settlement;
}

async function heldVersions(tables: Tables, productId: string, group: Version[]): Promise<Map<string, Held>> {
  const table = reviewsOf(productId);
  const held = new Map<string, Held>();
  const ids = group.map(({ heading }) => heading.id);
  const pages = ids.includes(PRODUCT_MARKER_ID)
    ? table.pages(tables)
    : [await table.getMany(tables, [PRODUCT_MARKER_ID, ...ids])];
  for await (const page of pages) {
    for (const change of page) if (change) held.set(change.id, { heading: change, read: () => change });
  }
  return held;
}

function contest(version: Version, held: Map<string, Held>, settlement: Settlement): void {
  const { heading: change, json } = version;
  const rival = held.get(change.id);
  const before = rival?.heading;
  const order = before ? compareStamps(change.stamp, before.stamp) : 1;
  if (before && order !== 0) {
    const { productId, id, stamp } = order < 0 ? change : before;
    settlement.retired.push({ productId, id, stamp });
  }
  if (order < 0) return;

  held.set(change.id, version);
  settlement.writes.push([reviewsOf(change.productId).name, change.id, json]);
  if (differ(rival, version)) settlement.effects.push({ before, after: version });

  // A product's deletion takes the reviews accepted before it, whether they are here already or come late.
  const deletion = held.get(PRODUCT_MARKER_ID);
  if (!deletion) return;
  for (const { heading: review } of version === deletion ? [...held.values()] : [version]) {
    if (review.type !== 'opinions' || !acceptedBefore(review.stamp, deletion.heading.stamp)) continue;
    const [time, acceptedAt, offset] = deletion.heading.stamp;
    const stamp: Stamp = [Math.max(time, review.stamp[0]), acceptedAt, offset];
    const marker: Marker = { type: 'marker', productId: review.productId, id: review.id, stamp };
    settlement.markers.push(marker);
    contest(versionOf(marker), held, settlement);
  }
}

function acceptedBefore(a: Stamp, b: Stamp): boolean {
  return (a[1] - b[1] || a[2] - b[2]) < 0;
}

function differ(before: Held | undefined, after: Held): boolean {
  if (before?.heading.type !== 'opinions' || after.heading.type !== 'opinions') {
    return before?.heading.type === 'opinions' || after.heading.type === 'opinions';
  }
  return !isDeepStrictEqual({ ...before.read(), stamp: 0 }, { ...after.read(), stamp: 0 });
}
