import { compareNames } from '../messages/names.ts';

/** Whole-number counts, which come back exactly when what was added is taken away. */
export class Counts<Key> {
  total = 0;
  readonly #counts = new Map<Key, number>();

  add(key: Key | undefined, step: 1 | -1): void {
    if (key === undefined) return;
    const count = this.of(key) + step;
    if (count === 0) this.#counts.delete(key);
    else this.#counts.set(key, count);
    this.total += step;
  }

  of(key: Key): number {
    return this.#counts.get(key) ?? 0;
  }

  keys(): Iterable<Key> {
    return this.#counts.keys();
  }
}

export function commonestFirst(counts: Pick<Counts<string>, 'of'>, among: Iterable<string>): string[] {
  return [...among].sort((a, b) => counts.of(b) - counts.of(a) || compareNames(a, b));
}
