import { setTimeout as sleep } from 'node:timers/promises';

const STEPS_PER_SECOND = 10;

/** Passes items on at `rate` a second, in small batches. Time lost to a slow reader is not made up in a burst. */
export async function* atRate<Item>(
  batches: AsyncIterable<Item[]> | Iterable<Item[]>,
  rate: number,
): AsyncIterable<Item[]> {
  const size = Math.ceil(rate / STEPS_PER_SECOND);
  let dueAt = performance.now();
  for await (const batch of batches) {
    for (let start = 0; start < batch.length; start += size) {
      const step = batch.slice(start, start + size);
      await sleep(Math.max(dueAt - performance.now(), 0));
      dueAt = Math.max(dueAt, performance.now() - 1000 / STEPS_PER_SECOND) + (step.length * 1000) / rate;
      yield step;
    }
  }
}
