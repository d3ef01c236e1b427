import { setImmediate } from 'node:timers/promises';
import { type Steps, visiting } from '../ranking/steps.ts';

const TURN_MS = 5;

/** Takes the steps, and lets other work run every few milliseconds. */
export async function finishGradually<Result>(steps: Steps<Result>): Promise<Result> {
  for (let turnEnds = performance.now() + TURN_MS; ; ) {
    const step = steps.next();
    if (step.done) return step.value;
    if (performance.now() < turnEnds) continue;
    await setImmediate();
    turnEnds = performance.now() + TURN_MS;
  }
}

export function visitGradually<Item>(items: Iterable<Item>, visit: (item: Item) => void): Promise<void> {
  return finishGradually(visiting(items, visit));
}

export async function filterGradually<Item>(
  items: Iterable<Item>,
  wanted: (item: Item) => boolean,
): Promise<Item[]> {
  const found: Item[] = [];
  await visitGradually(items, (item) => wanted(item) && found.push(item));
  return found;
}

export async function fillGradually<Item, Filled extends { add(item: Item): void }>(
  accumulator: Filled,
  items: Iterable<Item>,
): Promise<Filled> {
  await visitGradually(items, (item) => accumulator.add(item));
  return accumulator;
}
