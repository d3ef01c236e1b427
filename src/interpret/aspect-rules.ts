import type { AspectRules } from '../messages/taxonomy.ts';
import { keyOf } from './grouper.ts';

/** The aspect that an entry belongs to, or `null` if it is ignored. */
type Ruling = string | null;

/** One taxonomy's rules, by the keys of their entries. */
interface Layer {
  rulings: Map<string, Ruling>;
  renames: Map<string, string>;
}

/** The taxonomy of all products is compiled once, however many products read it. */
const compiled = new WeakMap<AspectRules, Layer>();

function entriesOf({ merge = {}, split = [], ignore = [] }: AspectRules): (readonly [string, Ruling])[] {
  return [
    ...Object.entries(merge).flatMap(([aspect, terms]) =>
      [aspect, ...terms].map((term) => [term, aspect] as const),
    ),
    ...split.map((term) => [term, term] as const),
    ...ignore.map((term) => [term, null] as const),
  ];
}

function compile(rules: AspectRules): Layer {
  const layer = compiled.get(rules) ?? {
    rulings: new Map(entriesOf(rules).map(([term, ruling]) => [keyOf(term), ruling])),
    renames: new Map(Object.entries(rules.rename ?? {}).map(([from, to]) => [keyOf(from), to])),
  };
  compiled.set(rules, layer);
  return layer;
}

/** Says what is wrong if an entry stands under two rules. */
export function conflictIn(rules: AspectRules): string | undefined {
  const describe = (ruling?: Ruling) => (ruling === null ? 'ignored' : `part of "${ruling}"`);
  const earlier = new Map<string, Ruling>();
  for (const [term, ruling] of entriesOf(rules)) {
    const other = earlier.get(keyOf(term));
    if (other !== undefined && other !== ruling) {
      return `"${term}" is both ${describe(other)} and ${describe(ruling)}, and can only be one`;
    }
    earlier.set(keyOf(term), ruling);
  }
  return undefined;
}

/** Taxonomies on top of each other: each works on the aspects that those before it give. */
export class LayeredRules {
  readonly #layers: Layer[];

  constructor(taxonomies: readonly AspectRules[]) {
    this.#layers = taxonomies.map(compile).filter(({ rulings, renames }) => rulings.size + renames.size > 0);
  }

  get isEmpty(): boolean {
    return this.#layers.length === 0;
  }

  readonly lists = (key: string): boolean => this.#layers.some(({ rulings }) => rulings.has(key));

  /** Whether any rule may match a term, and not just an aspect's id. */
  get listsTerms(): boolean {
    return this.#layers.some(({ rulings }) => rulings.size > 0);
  }

  /** The ruling on the first key that any taxonomy lists. Of several that list it, the last decides. */
  onKeys(keys: readonly string[]): Ruling | undefined {
    for (const key of keys) {
      const at = this.#layers.findLastIndex(({ rulings }) => rulings.has(key));
      if (at >= 0) return this.onAspect(this.#layers[at].rulings.get(key) ?? null, at);
    }
    return undefined;
  }

  /** What becomes of an aspect, from one layer on. */
  onAspect(aspect: Ruling, first = 0): Ruling {
    let current = aspect;
    for (const { rulings, renames } of this.#layers.slice(first)) {
      if (current !== null && rulings.has(keyOf(current))) current = rulings.get(keyOf(current)) ?? null;
      if (current !== null) current = renames.get(keyOf(current)) ?? current;
    }
    return current;
  }
}
