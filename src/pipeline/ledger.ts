import { isDeepStrictEqual } from 'node:util';
import { type Change, compareStamps, type Marker, type Stamp, type VersionKey } from '../messages/change.ts';
import { reviewsOf } from '../store/layout.ts';
import type { Tables, Write } from '../store/store.ts';
import { type Version, versionOf } from './decode.ts';

/** What a batch of versions does to the store. */
export interface Settlement {
  writes: Write[];
  retired: VersionKey[];
  markers: Marker[];
  /** The reviews that are now different, in order. A repeat has no effect. */
  effects: { before?: Change; after: Change }[];
}

const PRODUCT_MARKER_ID = '';

/** Decides which version of each review counts: the one with the latest stamp, whenever it arrives. */
export async function settle(tables: Tables, versions: readonly Version[]): Promise<Settlement> {
  const byProduct = new Map<string, Version[]>();
  for (const version of versions) {
    const group = byProduct.get(version.change.productId);
    if (group) group.push(version);
    else byProduct.set(version.change.productId, [version]);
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

async function heldVersions(
  tables: Tables,
  productId: string,
  group: Version[],
): Promise<Map<string, Change>> {
  const table = reviewsOf(productId);
  const held = new Map<string, Change>();
  const ids = group.map(({ change }) => change.id);
  const pages = ids.includes(PRODUCT_MARKER_ID)
    ? table.pages(tables)
    : [await table.getMany(tables, [PRODUCT_MARKER_ID, ...ids])];
  for await (const page of pages) {
    for (const change of page) if (change) held.set(change.id, change);
  }
  return held;
}

function contest({ change, json }: Version, held: Map<string, Change>, settlement: Settlement): void {
  const before = held.get(change.id);
  const order = before ? compareStamps(change.stamp, before.stamp) : 1;
  if (before && order !== 0) {
    const { productId, id, stamp } = order < 0 ? change : before;
    settlement.retired.push({ productId, id, stamp });
  }
  if (order < 0) return;

  held.set(change.id, change);
  settlement.writes.push([reviewsOf(change.productId).name, change.id, json]);
  if (differ(before, change)) settlement.effects.push({ before, after: change });

  // A product's deletion takes the reviews accepted before it, whether they are here already or come late.
  const deletion = held.get(PRODUCT_MARKER_ID);
  if (!deletion) return;
  for (const review of change === deletion ? [...held.values()] : [change]) {
    if (review.type !== 'opinions' || !acceptedBefore(review.stamp, deletion.stamp)) continue;
    const [time, acceptedAt, offset] = deletion.stamp;
    const stamp: Stamp = [Math.max(time, review.stamp[0]), acceptedAt, offset];
    const marker: Marker = { type: 'marker', productId: review.productId, id: review.id, stamp };
    settlement.markers.push(marker);
    contest(versionOf(marker), held, settlement);
  }
}

function acceptedBefore(a: Stamp, b: Stamp): boolean {
  return (a[1] - b[1] || a[2] - b[2]) < 0;
}

function differ(before: Change | undefined, after: Change): boolean {
  if (before?.type !== 'opinions' || after.type !== 'opinions') {
    return before?.type === 'opinions' || after.type === 'opinions';
  }
  return !isDeepStrictEqual({ ...before, stamp: 0 }, { ...after, stamp: 0 });
}
