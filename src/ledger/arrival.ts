import type { Change, Stamp } from '../messages/change.ts';

type Placed = Pick<Change, 'stamp' | 'merged'>;

const compareAcceptance = (a: Stamp, b: Stamp) => a[1] - b[1] || a[2] - b[2];

/** The order of arrival. What a merge brings arrives with the merge, and keeps its own order. */
export function compareArrivals(a: Placed, b: Placed): number {
  return (
    compareAcceptance(a.merged?.at ?? a.stamp, b.merged?.at ?? b.stamp) ||
    compareAcceptance(a.stamp, b.stamp) ||
    a.stamp[0] - b.stamp[0]
  );
}

/** Equal for the deliveries of one version, and for no two versions of one id. */
export function versionName({ stamp }: Pick<Change, 'stamp'>): string {
  return stamp.join();
}
