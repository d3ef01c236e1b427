import { setImmediate } from 'node:timers/promises';

const TURN_MS = 5;
const ITEMS_PER_LOOK_AT_CLOCK = 64;

/** Visits each item, and lets other work run every few milliseconds. */
export async function visitGradually<Item>(
  items: Iterable<Item>,
  visit: (item: Item) => void,
): Promise<void> {
  let visited = 0;
  let turnEnds = performance.now() + TURN_MS;
  for (const item of items) {
    visit(item);
    if (++visited % ITEMS_PER_LOOK_AT_CLOCK > 0 || performance.now() < turnEnds) continue;
    await setImmediate();
    turnEnds = performance.now() + TURN_MS;
  }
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
