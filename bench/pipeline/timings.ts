import { printTable } from '../support/table.ts';
import { SIZES } from './inputs.ts';

/** A table with a column for each size. What was not timed at a size is left empty there. */
export class Timings {
  readonly #title: string;
  readonly #rows = new Map<string, string[]>();

  constructor(title: string) {
    this.#title = title;
  }

  note(name: string, size: number, cell: string): void {
    const cells = this.#rows.get(name) ?? SIZES.map(() => '');
    this.#rows.set(name, cells.with(SIZES.indexOf(size), cell));
  }

  print(): void {
    printTable(
      [this.#title, ...SIZES.map((size) => size.toLocaleString('en'))],
      Array.from(this.#rows, ([name, cells]) => [name, ...cells]),
    );
  }
}

export function duration({ seconds }: { seconds: number }): string {
  return seconds < 0.9995 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
}
