import type { Mention, MentionKind } from '../../messages/opinions.ts';
import type { Review } from '../../messages/review.ts';
import { type Subject, Subjects } from './subject.ts';
import { type GroupingTable, termWords } from './table.ts';
import type { Taxonomy } from './taxonomy.ts';
import { type Meaning, TermReader } from './terms.ts';

/** A term's aspect and kind within one review, or nothing if the term is no mention at all. */
export type Group = (
  term: string,
  kind: MentionKind,
  writtenAsName?: boolean,
  /** Given for a term in another language, as in a `Tag`. */
  english?: string,
) => Pick<Mention, 'aspect' | 'kind' | 'proper'> | undefined;

/** The id of a general mention whose words name no aspect anywhere: "it", "love". */
const GENERAL = 'general';
/** Only so many words of a span are read, counted from its end, where the head is. */
const MAX_TERM_WORDS = 8;
const MAX_FOREIGN_NAME = 60;
const MOST_REMEMBERED = 100_000;

export class Grouper {
  readonly #table: GroupingTable;
  readonly #subjects: Subjects;
  readonly #reader: TermReader;
  readonly #taxonomy: Taxonomy | undefined;
  /** The reviews of one subject use the same few terms again and again. */
  #known = new WeakMap<Subject, Map<string, ReturnType<Group>>>();
  #remembered = 0;

  constructor(table: GroupingTable, taxonomy?: Taxonomy) {
    this.#table = table;
    this.#subjects = new Subjects(table);
    this.#reader = new TermReader(table);
    this.#taxonomy = taxonomy;
  }

  forReview(review: Review): Group {
    const subject = this.#subjects.of(review);
    const isNameless = !review.productName;
    if (this.#remembered > MOST_REMEMBERED) [this.#known, this.#remembered] = [new WeakMap(), 0];
    const known = this.#known.get(subject) ?? new Map<string, ReturnType<Group>>();
    this.#known.set(subject, known);
    return (term, kind, writtenAsName, english) => {
      // One review cannot tell a nameless product's own name from a feature's, but the ranker's counts can.
      const mayBeOwnName = isNameless && writtenAsName === true;
      const key = `${kind[0]}${english !== undefined ? '~' : mayBeOwnName ? '!' : ' '}${term}`;
      const group = known.get(key);
      if (group || known.has(key)) return group;
      this.#remembered++;
      const found =
        english === undefined
          ? this.#group(term, kind, subject, mayBeOwnName)
          : this.#groupForeign(term, english, kind, subject);
      return known.set(key, found).get(key);
    };
  }

  #group(term: string, kind: MentionKind, subject: Subject, mayBeOwnName: boolean): ReturnType<Group> {
    const words = termWords(term).slice(-MAX_TERM_WORDS);
    const meaning = this.#reader.read(words, subject);
    const ruled = this.#ruled(words, meaning, subject);
    if (ruled === null) return undefined;
    if (ruled !== undefined)
      return { aspect: this.#renamed(ruled), kind: kind === 'general' ? 'aspect' : kind };
    if (meaning.role === 'whole') return { aspect: GENERAL, kind: 'general' };
    if (kind === 'general' || meaning.role === 'own') {
      // The ranker drops an aspect that is mostly general, so the id is kept only where the words spell it.
      const spellsIt = meaning.role !== 'empty' && this.#table.key(words).endsWith(this.#key(meaning.name));
      return { aspect: spellsIt ? this.#renamed(meaning.name) : GENERAL, kind: 'general' };
    }
    if (meaning.role !== 'aspect') return undefined;
    const aspect = this.#renamed(meaning.name);
    const isProper = mayBeOwnName && !this.#table.find(words, subject.domains);
    return isProper ? { aspect, kind, proper: true } : { aspect, kind };
  }

  /** It goes by its English word, unless as written it is the product's name or is listed in the taxonomy. */
  #groupForeign(term: string, english: string, kind: MentionKind, subject: Subject): ReturnType<Group> {
    const words = termWords(term).slice(-MAX_TERM_WORDS);
    const meaning = this.#reader.read(words, subject);
    if (meaning.role === 'own' || this.#ruled(words, meaning, subject) !== undefined) {
      return this.#group(term, kind, subject, false);
    }
    if (english) return this.#group(english, kind, subject, false);
    if (kind === 'general') return { aspect: GENERAL, kind };
    const name = term.toLowerCase().replace(/\s+/g, ' ').slice(0, MAX_FOREIGN_NAME).toWellFormed();
    return { aspect: this.#renamed(name), kind };
  }

  #key(name: string): string {
    return this.#table.key(name.split(' '));
  }

  #renamed(name: string): string {
    return this.#taxonomy?.renames.get(this.#key(name)) ?? name;
  }

  /** The taxonomy's aspect for the longest words of the term that it lists, then for the term's own aspect. */
  #ruled(words: readonly string[], meaning: Meaning, subject: Subject): string | null | undefined {
    const rules = this.#taxonomy?.rules;
    if (!rules) return undefined;
    for (let length = words.length; length > 0; length--) {
      for (let start = words.length - length; start >= 0; start--) {
        const part = words.slice(start, start + length);
        const rule = rules.get(this.#table.key(part));
        if (rule === undefined) continue;
        // A rule for "battery" holds for "battery life" but not for "battery charger", which is another aspect.
        const endsTerm = length > 1 && start + length === words.length;
        if (endsTerm || this.#reader.read(part, subject).name === meaning.name) return rule;
      }
    }
    return rules.get(this.#key(meaning.name));
  }
}
