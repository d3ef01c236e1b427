import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Window } from '../../src/store/window.ts';

const HOUR = 3_600_000;

test('a window holds what filtering the current reviews by hand gives, whatever came and went before', () => {
  const step = fc.record({
    id: fc.nat(12),
    hour: fc.option(fc.nat(200)),
    gone: fc.boolean(),
    settle: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.array(step, { maxLength: 60 }), fc.integer({ min: 1, max: 100 }), (steps, hours) => {
      const inside = new Set();
      const inner = {
        add: (item) => expect(inside.size).toBeLessThan(inside.add(item).size),
        remove: (item) => expect(inside.delete(item)).toBe(true),
      };
      const window = new Window(hours * HOUR, [inner]);
      const current = new Map();
      for (const { id, hour, gone, settle } of steps) {
        if (current.has(id)) window.remove(current.get(id));
        current.delete(id);
        if (!gone) {
          current.set(id, {
            id,
            hour,
            createdAt: hour === null ? undefined : new Date(hour * HOUR).toISOString(),
          });
          window.add(current.get(id));
        }
        if (settle) window.settle();
      }
      window.settle();
      const newest = Math.max(...Array.from(current.values(), ({ hour }) => hour ?? -1));
      expect(inside).toEqual(
        new Set([...current.values()].filter(({ hour }) => hour === null || hour >= newest - hours)),
      );
    }),
    { numRuns: 300 },
  );
});
