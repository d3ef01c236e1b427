import * as layout from '../store/layout.ts';
import type { Tables, Write } from '../store/store.ts';
import type { Monitor } from './monitor.ts';
import type { Schedule } from './schedule.ts';

/** The refreshes that a partition's products wait for. Each stays in the store until its details are published, so a crash loses none. */
export class PendingRefreshes {
  /** The days of review time that changed in each product; `undefined` stands for a change with no day. */
  readonly #days = new Map<string, Set<number | undefined>>();
  readonly #schedule: Schedule;
  readonly #monitor: Monitor;

  constructor(schedule: Schedule, monitor: Monitor) {
    this.#schedule = schedule;
    this.#monitor = monitor;
  }

  get size(): number {
    return this.#days.size;
  }

  has(productId: string): boolean {
    return this.#days.has(productId);
  }

  async load(tables: Tables, now: number): Promise<void> {
    for await (const page of layout.pendingRefreshes.pages(tables)) {
      for (const { productId, day } of page) this.add(productId, day, now);
    }
  }

  /** Gives the writes that make it durable. */
  add(productId: string, day: number | undefined, now: number): Write[] {
    this.#schedule.changed(productId, now);
    return this.#record(productId, day);
  }

  /** The same, for a change that does not wait for the product to have rested. */
  addEdit(productId: string, now: number): Write[] {
    this.#schedule.endRest(productId);
    return this.add(productId, undefined, now);
  }

  /** The same, for a product whose ranking is current. */
  addDetails(productId: string): Write[] {
    this.#schedule.again(productId);
    return this.#record(productId, undefined);
  }

  /** Gives the days whose trends the refresh must cover, and the writes that clear it in the store. */
  take(productId: string): { days: number[]; writes: Write[] } {
    const days = [...(this.#days.get(productId) ?? [])];
    if (this.#days.delete(productId)) this.#monitor.waiting?.(-1);
    return {
      days: days.filter((day) => day !== undefined),
      writes: days.map((day) => layout.pendingRefreshes.remove(layout.pendingKey(productId, day))),
    };
  }

  close(): void {
    this.#monitor.waiting?.(-this.size);
    this.#days.clear();
    this.#schedule.close();
  }

  #record(productId: string, day: number | undefined): Write[] {
    let days = this.#days.get(productId);
    if (!days) {
      days = new Set();
      this.#days.set(productId, days);
      this.#monitor.waiting?.(1);
    }
    if (days.has(day)) return [];
    days.add(day);
    return [layout.pendingRefreshes.put(layout.pendingKey(productId, day), { productId, day })];
  }
}
