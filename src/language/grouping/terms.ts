import type { Subject } from './subject.ts';
import type { GroupingTable } from './table.ts';
import { hasRole } from './term-roles.ts';

/** A term names an aspect, this review's own product, any product as a whole, or nothing worth a mention. */
export interface Meaning {
  name: string;
  role: 'aspect' | 'own' | 'whole' | 'empty';
}

const ADJECTIVE_ENDING = /...(?:ful|ous|ive|[ai]ble|[ae]nt|al|ic|est|ly|ed|less|ish)$/;
/** Shorter than two letters, or a bare figure: "windows 10", "size m". */
const isFigure = (word: string) => word.length < 2 || /^[\d-]+$/.test(word);
const NOTHING: Meaning = { name: '', role: 'empty' };

/** Finds a term's aspect: by the table if it has the term, and otherwise by the word that carries its meaning. */
export class TermReader {
  readonly #table: GroupingTable;

  constructor(table: GroupingTable) {
    this.#table = table;
  }

  read(written: readonly string[], subject: Subject): Meaning {
    const words = written.some((word) => word.includes('-')) ? written.flatMap(partsOf) : written;
    if (words.length === 0) return NOTHING;
    const link = words.findIndex(
      (word, at) => at > 0 && at < words.length - 1 && isLink(word, words[at - 1]),
    );
    const lastStart = link < 0 ? words.length - 2 : 0;
    for (let start = 0; start <= lastStart; start++) {
      const listed = this.#listed(words.slice(start), subject);
      if (listed) return listed;
    }
    if (link >= 0) return this.#readLinked(words, link, subject);

    const last = words[words.length - 1];
    const before = words.slice(0, -1);
    if (isFigure(last)) return this.read(before, subject);
    return (before.length > 0 && this.#readCompound(before, last, subject)) || this.#readWord(last, subject);
  }

  #listed(words: readonly string[], subject: Subject): Meaning | undefined {
    const name = this.#table.find(words, subject.domains);
    const key = this.#table.key(words);
    const isProduct = subject.own.has(key) || subject.likely?.has(words.join(''));
    if (name !== undefined) return { name, role: isProduct ? 'own' : 'aspect' };
    if (!isProduct) return undefined;
    const lemmas = words.map((word) => this.#table.lemma(word)).join(' ');
    // "Hotel" has one id, whether or not its review tells the kind, as only an English one can.
    return { name: lemmas, role: hasRole('whole', lemmas) ? 'whole' : 'own' };
  }

  /** "Quality of the food" is food, and "view from the room" is view. */
  #readLinked(words: readonly string[], link: number, subject: Subject): Meaning {
    const head = this.#table.lemma(words[link - 1]);
    if (words[link] === 'of' && (hasRole('facet', head) || hasRole('measure', head))) {
      const meaning = this.read(words.slice(link + 1), subject);
      if (meaning.role === 'aspect') return meaning;
    }
    return this.read(words.slice(0, link), subject);
  }

  /** Returns nothing where the last word alone says it all. */
  #readCompound(before: readonly string[], last: string, subject: Subject): Meaning | undefined {
    const head = this.#table.lemma(last);
    const previous = before[before.length - 1];
    if (subject.own.has(head) || isFigure(previous) || hasRole('modifier', previous)) return undefined;
    const wildcard = this.#table.find(['*', last], subject.domains);
    if (wildcard) return { name: wildcard, role: 'aspect' };

    const qualifier = this.read(before, subject);
    if (qualifier.role === 'own' || qualifier.role === 'whole') return undefined;
    const isKnown = this.#table.find([qualifier.name], subject.domains) !== undefined;
    if (qualifier.role === 'aspect') {
      if (hasRole('facet', head) && (isKnown || !ADJECTIVE_ENDING.test(previous))) return qualifier;
      if (
        isKnown &&
        (hasRole('property', head) ||
          (!hasRole('bound', head) && this.#readWord(last, subject).role === 'empty'))
      )
        return qualifier;
    }
    return hasRole('bound', head) ? { name: `${previous} ${head}`, role: 'aspect' } : undefined;
  }

  #readWord(word: string, subject: Subject): Meaning {
    const name = this.#table.lemma(word);
    const listed = this.#listed([word], subject);
    if (listed) return listed;
    if (hasRole('whole', name)) return { name, role: 'whole' };
    return {
      name,
      role: hasRole('empty', name) || hasRole('link', name) || hasRole('modifier', name) ? 'empty' : 'aspect',
    };
  }
}

function isLink(word: string, previous: string): boolean {
  return hasRole('link', word) && !hasRole('phrasal', previous);
}

/** "Sound-quality" is two words, and "check-in" one. */
function partsOf(word: string): string[] {
  const hyphen = word.lastIndexOf('-');
  return hyphen > 0 && hasRole('facet', word.slice(hyphen + 1))
    ? [word.slice(0, hyphen), word.slice(hyphen + 1)]
    : [word];
}
