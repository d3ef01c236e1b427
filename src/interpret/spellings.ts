import { LRUCache } from 'lru-cache';
import type { Mention } from '../messages/opinions.ts';
import { Counts, commonestFirst } from './counts.ts';
import { keyOf } from './grouper.ts';

/** "Cup holder" joins "cupholder" unless it is this many times as common, and the other a slip of the pen. */
const MOST_OPEN_PER_CLOSED = 10;

const keys = new LRUCache<string, string>({ max: 50_000, memoMethod: (words) => keyOf(words) });

/** The key of a term's last two words, unless its aspect spells them already. */
function openKey({ term, aspect, means }: Mention): string | undefined {
  const last = term.lastIndexOf(' ');
  if (last < 0 || means !== undefined) return undefined;
  const key = keys.memo(term.slice(term.lastIndexOf(' ', last - 1) + 1).toLowerCase());
  return key === keys.memo(aspect) ? undefined : key;
}

/** The one aspect of each word that a product's reviews spell in several ways, by the word's key. */
export type Spelled = ReadonlyMap<string, string>;

export function spelledAspect(spelled: Spelled, mention: Mention): string {
  if (spelled.size === 0 || mention.kind === 'general') return mention.aspect;
  return spelled.get(openKey(mention) ?? '') ?? spelled.get(keys.memo(mention.aspect)) ?? mention.aspect;
}

/** Finds the spellings of one word among a product's mentions: "plugin", "plug-in" and "plug in". */
export class Spellings {
  readonly #aspects = new Counts<string>();
  readonly #open = new Counts<string>();

  count(mentions: readonly Mention[], step: 1 | -1): void {
    for (const mention of mentions) {
      if (mention.kind === 'general') continue;
      this.#aspects.add(mention.aspect, step);
      this.#open.add(openKey(mention), step);
    }
  }

  /** The commonest spelling names the aspect. */
  decide(): Spelled {
    const first = new Map<string, string>();
    const spelled = new Map<string, string>();
    for (const aspect of this.#aspects.keys()) {
      const key = keys.memo(aspect);
      const other = spelled.get(key) ?? first.get(key);
      if (other === undefined) first.set(key, aspect);
      else spelled.set(key, commonestFirst(this.#aspects, [other, aspect])[0]);
    }
    for (const [key, aspect] of first) {
      const open = this.#open.of(key);
      if (spelled.has(key) || open === 0) continue;
      if (open <= MOST_OPEN_PER_CLOSED * this.#aspects.of(aspect)) spelled.set(key, aspect);
    }
    // Terms with no letter, such as emoji, share the empty key.
    spelled.delete('');
    return spelled;
  }
}
