import { setTimeout } from 'node:timers/promises';
import { exhaustMap, interval, type Subscription } from 'rxjs';
import type { ImportTarget } from './target.ts';

const WAITING_MS = 200;
const KEEPING_MS = 2000;

/** An import's turn among those of all processes, so that each is matched with all that came before it. */
export class Turn {
  readonly #target: ImportTarget;
  readonly #id: string;
  #keeping?: Subscription;

  constructor(target: ImportTarget, id: string) {
    this.#target = target;
    this.#id = id;
  }

  async take(): Promise<void> {
    const ask = () => this.#target.askTurn(this.#id);
    while (!(await ask())) await setTimeout(WAITING_MS);
    this.#keeping = interval(KEEPING_MS)
      .pipe(exhaustMap(() => ask().catch(() => {})))
      .subscribe();
  }

  /** A turn that cannot be ended lapses. */
  async end(): Promise<void> {
    if (!this.#keeping || this.#keeping.closed) return;
    this.#keeping.unsubscribe();
    await this.#target.record({ id: this.#id, turnUntil: null }).catch(() => {});
  }
}
