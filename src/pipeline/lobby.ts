import { firstValueFrom, Subject } from 'rxjs';
import type { Tables } from '../store/store.ts';
import { OwnershipLost } from './ports.ts';

/** A scan whose page is shorter than this is at its end. */
const FULL_PAGE = 32;
const SHARED_PAGES = 12;

export interface Visit {
  /** The tables to load from. A scan of them waits while the lobby is full. */
  tables: Tables;
  leave(): void;
}

/**
 * Bounds the memory of the products that are loading, wait for their refresh or are being published, which no cache can drop.
 * A small product never waits, and nor does the one that came first; the others share a budget of pages.
 */
export class Lobby {
  /** The pages that each visit has taken beyond its first, in order of arrival. */
  readonly #pages = new Map<Visit, number>();
  readonly #left = new Subject<void>();
  #total = 0;

  enter(tables: Tables): Visit {
    const takePage = () => this.#takePage(visit);
    const visit: Visit = {
      tables: {
        get: (table, keys) => tables.get(table, keys),
        async *scan(table) {
          for await (const page of tables.scan(table)) {
            yield page;
            if (page.length >= FULL_PAGE) await takePage();
          }
        },
      },
      leave: () => {
        this.#total -= this.#pages.get(visit) ?? 0;
        this.#pages.delete(visit);
        this.#left.next();
      },
    };
    this.#pages.set(visit, 0);
    return visit;
  }

  async #takePage(visit: Visit): Promise<void> {
    for (;;) {
      const taken = this.#pages.get(visit);
      if (taken === undefined) throw new OwnershipLost('the product is no longer wanted');
      const [[first, takenByFirst]] = this.#pages;
      if (visit === first || this.#total - takenByFirst < SHARED_PAGES) {
        this.#pages.set(visit, taken + 1);
        this.#total++;
        return;
      }
      await firstValueFrom(this.#left);
    }
  }
}
