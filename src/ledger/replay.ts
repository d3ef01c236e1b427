/** The rules of docs/writes.md: which review a version belongs to, and whether it counts. */
import {
  isFarAhead,
  type Marker,
  type ProductMarker,
  type ReviewChange,
  type StampedOpinions,
  type Stub,
  withoutDatesFarAhead,
} from '../messages/change.ts';

/** How one review stands. */
export interface Standing {
  source?: string;
  /** The last version that counted. */
  version?: StampedOpinions | Stub;
  /** Given while the review is deleted. */
  marker?: Marker;
  /** The highest time of an edit or a deletion, and what gave it. A version from before it is provably older. */
  latest?: { time: number; by: ReviewChange };
}

/** What one version did. `before` is a copy of how its review stood. */
export type Step =
  | { result: 'counted' | 'older' | 'still deleted'; review: Standing; before?: Standing }
  | { result: 'ambiguous'; sources: string[] };

/** The reviews that share a product and an id, as their versions leave them when taken in order of arrival. */
export class Replay {
  /** By source. At most one has none. */
  readonly #reviews = new Map<string | undefined, Standing>();

  get reviews(): Standing[] {
    return [...this.#reviews.values()];
  }

  /** The versions that count, each with its review's source. */
  get current(): StampedOpinions[] {
    return this.reviews.flatMap(({ source, version, marker }) => {
      if (marker || version?.type !== 'opinions') return [];
      return version.source === source ? version : { ...version, source };
    });
  }

  take(version: ReviewChange): Step {
    const matches = this.#matches(version);
    if (matches.length > 1) return { result: 'ambiguous', sources: matches.map(({ source = '' }) => source) };
    const [review = {}] = matches;
    const before = matches.length > 0 ? { ...review } : undefined;

    const result = judge(version, review);
    // A deletion that names no source goes on holding against every source.
    if (result === 'counted' || !review.marker) review.source ??= version.source;
    if (before && before.source !== review.source) this.#reviews.delete(before.source);
    this.#reviews.set(review.source, review);
    if (result !== 'counted') return { result, review, before };

    review.marker = version.type === 'marker' ? version : undefined;
    if (version.type !== 'marker') review.version = version;
    const time = changedAt(version);
    if (time !== undefined && time >= (review.latest?.time ?? -Infinity))
      review.latest = { time, by: version };
    return { result, review, before };
  }

  /** Forgets the reviews that a product's deletion takes, and gives them. A merged product takes only its own. */
  clear({ merged }: ProductMarker): Standing[] {
    const isTaken = ({ marker, version }: Standing) =>
      !marker && (!merged || version?.merged?.from.includes(merged.from[0]));
    const taken = this.reviews.filter(isTaken);
    for (const { source } of taken) this.#reviews.delete(source);
    return taken;
  }

  #matches({ source, type }: ReviewChange): Standing[] {
    if (source !== undefined) {
      const own = this.#reviews.get(source) ?? this.#reviews.get(undefined);
      return own ? [own] : [];
    }
    const { reviews } = this;
    const held = reviews.filter(({ marker }) => !marker);
    if (held.length > 0) return held;
    // Deleting what every source has deleted leaves nothing to choose.
    return type === 'marker' ? reviews.slice(0, 1) : reviews;
  }
}

function judge(version: ReviewChange, { marker, latest }: Standing): 'counted' | 'older' | 'still deleted' {
  const time = givenTime(version);
  if (!latest) return 'counted';
  if (marker && version.type !== 'marker') {
    return time !== undefined && time > latest.time ? 'counted' : 'still deleted';
  }
  return time !== undefined && time < latest.time ? 'older' : 'counted';
}

/** The time that its sender gave it. */
export function givenTime(version: ReviewChange): number | undefined {
  const [time, acceptedAt] = version.stamp;
  if (version.type === 'marker')
    return time === acceptedAt || isFarAhead(time, acceptedAt) ? undefined : time;
  const { createdAt, updatedAt = createdAt } = withoutDatesFarAhead(version, acceptedAt);
  return updatedAt === undefined ? undefined : Date.parse(updatedAt);
}

/** When it is known to have changed its review. A `createdAt` does not say. */
export function changedAt(version: ReviewChange): number | undefined {
  const acceptedAt = version.stamp[1];
  if (version.type === 'marker') return givenTime(version) ?? acceptedAt;
  return withoutDatesFarAhead(version, acceptedAt).updatedAt === undefined ? undefined : givenTime(version);
}

const MOST_NAMED = 5;

export function ambiguityOf(id: string, sources: readonly string[]): string {
  const named = sources
    .toSorted()
    .slice(0, MOST_NAMED)
    .map((source) => JSON.stringify(source));
  if (sources.length > MOST_NAMED) named.push(`${sources.length - MOST_NAMED} more`);
  const names = new Intl.ListFormat('en').format(named);
  return `source: the id ${JSON.stringify(id)} is held from ${names}; say which is meant`;
}
