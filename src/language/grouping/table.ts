import { readFileSync } from 'node:fs';
import { shippedPath } from '../model-files.ts';
import { cutWords } from '../words.ts';

/** Aspects, as each name with the keys of its terms. */
export type Groups = [name: string, keys: string[]][];

/** What `models/grouping/table.json` holds. */
export interface StoredTable {
  format: 1;
  /** Words whose lemma the plural rule would get wrong: irregular plurals, other spellings, "lens". */
  lemmas: [word: string, lemma: string][];
  /** By domain. `any` holds where no domain of the product says otherwise. */
  domains: [domain: string, groups: Groups][];
}

const MAX_TERM_LENGTH = 80;

/** A term's words in lower case, without accents, possessives or punctuation. */
export function termWords(term: string): string[] {
  if (term.length <= MAX_TERM_LENGTH && /^[A-Za-z]+$/.test(term)) return [term.toLowerCase()];
  const plain = term
    .slice(0, MAX_TERM_LENGTH)
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}|['’]s\b/gu, '')
    .replace(/ &(?:amp;)? /g, ' and ')
    .replaceAll(' - ', '-');
  return cutWords(plain, { compounds: true });
}

export function regularSingular(word: string): string {
  if (word.length <= 2 || !word.endsWith('s') || /(?:ss|us|is|ics)$/.test(word)) return word;
  if (/(?:ss|sh|ch|x|zz)es$/.test(word)) return word.slice(0, -2);
  return /..ies$/.test(word) ? `${word.slice(0, -3)}y` : word.slice(0, -1);
}

function namesByKey(groups: Groups): Map<string, string> {
  const names = new Map<string, string>();
  for (const [name, keys] of groups) for (const key of keys) names.set(key, name);
  return names;
}

/** Which aspect a run of words names. */
export class GroupingTable {
  readonly #lemmas: Map<string, string>;
  readonly #domains: Map<string, Map<string, string>>;
  readonly #learned: Map<string, string>;
  readonly #aspects: Set<string>;

  /** `learned` holds the groups of a user's own model, which come before the shipped ones. */
  constructor({ lemmas, domains }: Omit<StoredTable, 'format'>, learned: Groups = []) {
    this.#lemmas = new Map(lemmas);
    this.#domains = new Map(domains.map(([domain, groups]) => [domain, namesByKey(groups)]));
    this.#learned = namesByKey(learned);
    this.#aspects = new Set(domains.flatMap(([, groups]) => groups.map(([name]) => name)));
  }

  /** Whether any domain has an aspect of this id. */
  hasAspect(name: string): boolean {
    return this.#aspects.has(name);
  }

  lemma(word: string): string {
    return this.#lemmas.get(word) ?? regularSingular(word);
  }

  /** One key for "track pads", "track-pad" and "trackpad". */
  key(words: readonly string[]): string {
    let key = '';
    for (const word of words) key += this.lemma(word);
    return key.replace(/[-'’/]/g, '');
  }

  /** The key of an aspect's id, or of a term as it is written. */
  keyOf(term: string): string {
    return this.key(termWords(term));
  }

  find(words: readonly string[], domains: readonly string[] = []): string | undefined {
    const key = this.key(words);
    let name = this.#learned.get(key);
    for (const domain of domains) name ??= this.#domains.get(domain)?.get(key);
    return name ?? this.#domains.get('any')?.get(key);
  }

  /** The aspects that, in some domain, have a term besides their own name. */
  groupedNames(): Set<string> {
    const entries = [...this.#domains.values()].flatMap((names) => [...names]);
    return new Set(entries.flatMap(([key, name]) => (key === this.keyOf(name) ? [] : name)));
  }
}

export function loadTable(learned?: Groups): GroupingTable {
  return new GroupingTable(JSON.parse(readFileSync(shippedPath('grouping/table.json'), 'utf8')), learned);
}
