/**
 * Which of an id's versions must be kept. Those that are kept replay to the same reviews as all of them did,
 * whichever imports are undone later, and whichever of the others are delivered again.
 */

import type { ProductMarker, ReviewChange, StampedOpinions, Stub } from '../messages/change.ts';
import { contentKey } from '../messages/content-id.ts';
import { UNDO_MS } from '../messages/limits.ts';
import { DAY_MS } from '../trends/calendar.ts';
import { compareArrivals } from './arrival.ts';
import { changedAt, givenTime, Replay, type Standing, type Step } from './replay.ts';

/** A day more than undo is offered for, since an undo may wait in the log. */
const REVIEW_UNDO_MS = UNDO_MS + DAY_MS;
/** Deleted words must be erased within a day, so a deletion can be undone for less than that. */
export const DELETION_UNDO_MS = 12 * 3_600_000;

type Entry = ReviewChange | ProductMarker;

export interface Pruned {
  /** In order of arrival. One that has lost its words is a new stub. */
  kept: ReviewChange[];
  current: StampedOpinions[];
  steps: Map<ReviewChange, Step>;
  /** When an import will be too old to undo, so that less need be kept. */
  dueAt?: number;
}

export interface Clock {
  now: number;
  /** Deletions that were accepted before this are final, however recent. */
  finalBefore?: number;
}

/** When it can no longer be undone. */
function finalAt({ type, importId, stamp: [, acceptedAt] }: Entry, { finalBefore = 0 }: Clock): number {
  if (importId === undefined) return -Infinity;
  if (type !== 'marker' && type !== 'product-marker') return acceptedAt + REVIEW_UNDO_MS;
  return acceptedAt < finalBefore ? -Infinity : acceptedAt + DELETION_UNDO_MS;
}

export function prune(versions: ReviewChange[], deletions: ProductMarker[], clock: Clock): Pruned {
  const entries = [...versions, ...deletions].sort(compareArrivals);
  const isFinal = (entry: Entry) => finalAt(entry, clock) <= clock.now;
  const firstOpen = entries.findIndex((entry) => !isFinal(entry));
  const settled = entries.slice(0, firstOpen < 0 ? entries.length : firstOpen);
  const open = entries.slice(settled.length);

  const { current, steps, spent } = follow(entries, isFinal);
  const needed = neededOf(settled, versions);
  for (const entry of uncovered(open, versions, isFinal)) needed.add(entry);
  const kept = entries
    .filter((entry) => entry.type !== 'product-marker')
    .filter((version) => needed.has(version) && steps.get(version)?.result !== 'ambiguous')
    .map((version) => (version.type === 'opinions' && spent.has(version) ? stubOf(version) : version));

  const waits = open.length > 0 && kept.length > Math.min(current.length, 1);
  const dueAt = waits
    ? open.reduce(
        (first, entry) => (isFinal(entry) ? first : Math.min(first, finalAt(entry, clock))),
        Infinity,
      )
    : undefined;
  return { kept, current, steps, dueAt };
}

/** Replays all entries. A version is `spent` when no undo can make it count again. */
function follow(entries: Entry[], isFinal: (entry: Entry) => boolean) {
  const replay = new Replay();
  const steps = new Map<ReviewChange, Step>();
  const spent = new Set<ReviewChange>();
  const unspent = new Map<Standing, ReviewChange[]>();
  const spend = (review: Standing) => {
    for (const version of unspent.get(review)?.splice(0) ?? []) spent.add(version);
  };
  for (const entry of entries) {
    if (entry.type === 'product-marker') {
      const cleared = replay.clear(entry);
      if (isFinal(entry)) cleared.forEach(spend);
      continue;
    }
    const step = replay.take(entry);
    steps.set(entry, step);
    if (step.result === 'ambiguous') continue;
    const { result, review } = step;
    if (result === 'counted' && isFinal(entry)) spend(review);
    if (result !== 'counted' && review.latest && isFinal(review.latest.by)) spent.add(entry);
    else if (!unspent.get(review)?.push(entry)) unspent.set(review, [entry]);
  }
  return { current: replay.current, steps, spent };
}

/** Of entries that no undo can touch, those that say how the reviews stand after them. */
function neededOf(settled: Entry[], versions: ReviewChange[]): Set<Entry | undefined> {
  const needed = new Set<Entry | undefined>();
  const isMixed = versions.some(({ source }) => source !== versions[0].source);
  const hasTurns = isMixed || versions.some(({ type }) => type === 'marker');
  const replay = new Replay();
  for (const entry of settled) {
    if (entry.type === 'product-marker') {
      replay.clear(entry);
      continue;
    }
    const step = replay.take(entry);
    if (!hasTurns || step.result === 'ambiguous') continue;
    // A version that is delivered again must find the same reviews held and deleted as it did the first time.
    const { before, review } = step;
    const isTurn = !before || before.source !== review.source || !before.marker !== !review.marker;
    if (isTurn || (entry.type === 'marker' && (isMixed || !before.marker))) {
      needed.add(entry).add(before?.latest?.by);
    }
  }
  for (const { version, marker, latest } of replay.reviews) needed.add(version).add(marker).add(latest?.by);
  return needed;
}

/** Of entries that an undo can touch, all but those whose successor does what they do, and cannot be undone without them. */
function uncovered(open: Entry[], versions: ReviewChange[], isFinal: (entry: Entry) => boolean): Entry[] {
  // Only a version with no source ties one source's versions to another's.
  const areApart = versions.every(({ source }) => source !== undefined);
  const allCount = versions.every((version) => changedAt(version) === undefined);
  const successors = new Map<string | undefined, Entry>();
  const isCovered = (entry: Entry) => {
    if (entry.type === 'product-marker') successors.clear();
    const lane = areApart && entry.type !== 'product-marker' ? entry.source : undefined;
    const next = successors.get(lane);
    successors.set(lane, entry);
    if (!next || !isWorded(entry) || !isWorded(next) || entry.source !== next.source) return false;
    return (isFinal(next) || next.importId === entry.importId) && (allCount || countsWhenever(next, entry));
  };
  return open.toReversed().filter((entry) => !isCovered(entry));
}

function countsWhenever(next: ReviewChange, version: ReviewChange): boolean {
  const [time, nextTime] = [givenTime(version), givenTime(next)];
  if (time === undefined || nextTime === undefined) return time === nextTime;
  return nextTime >= time && (changedAt(version) === undefined || changedAt(next) !== undefined);
}

function isWorded(entry: Entry): entry is StampedOpinions | Stub {
  return entry.type === 'opinions' || entry.type === 'stub';
}

function stubOf(version: StampedOpinions): Stub {
  const { productId, id, source, createdAt, updatedAt, importId, stamp, merged } = version;
  return { type: 'stub', productId, id, source, createdAt, updatedAt, importId, stamp, merged };
}

/** Gives each marker the key of what it deleted, by which that review is known again under another id. */
export function withContentKeys(versions: ReviewChange[]): ReviewChange[] {
  if (!versions.some((version) => version.type === 'marker' && !version.contentKey)) return versions;
  const replay = new Replay();
  return versions.map((version) => {
    const step = replay.take(version);
    if (version.type !== 'marker' || version.contentKey || step.result !== 'counted') return version;
    const deleted = step.before?.marker ? undefined : step.before?.version;
    return deleted?.type === 'opinions' ? { ...version, contentKey: contentKey(deleted) } : version;
  });
}
