import { resolve } from '../interpret/resolved.ts';
import { type Change, versionOf } from '../messages/change.ts';
import { MemoryStore } from '../store/memory.ts';
import type { Store } from '../store/store.ts';
import { ProductMemory } from './loaded-products.ts';
import type { Monitor } from './monitor.ts';
import { Ranker } from './ranker.ts';
import { RefreshBudget } from './schedule.ts';
import type { RankerSettings } from './settings.ts';

/** For a store that keeps the objects that it is given, so that most reviews are their own rows. */
export const keptInMemory = (change: Change) =>
  versionOf(change.type === 'opinions' ? resolve(change) : change);

/** A ranker on a store of its own, which lasts only as long as the process. */
export function rankerInMemory(
  settings: RankerSettings,
  monitor: Monitor,
  input: 'finite' | 'live',
): { ranker: Ranker; store: Store; budget: RefreshBudget } {
  const [store, budget] = [new MemoryStore(), new RefreshBudget()];
  const ranker = new Ranker(
    { tables: store, commit: async ({ writes }) => store.write(writes) },
    {
      settings,
      monitor,
      now: Date.now,
      budget,
      memory: new ProductMemory(),
      finite: input === 'finite',
    },
  );
  return { ranker, store, budget };
}
