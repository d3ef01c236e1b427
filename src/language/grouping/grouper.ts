import { MAX_ASPECT_NAME_LENGTH } from '../../messages/limits.ts';
import type { Finding, Mention, MentionKind } from '../../messages/opinions.ts';
import type { Review } from '../../messages/review.ts';
import { withoutTags } from '../../messages/tags.ts';
import { remembering } from '../remembering.ts';
import { type Subject, Subjects } from './subject.ts';
import { type GroupingTable, termWords } from './table.ts';
import { TermReader } from './terms.ts';

export type Grouped = Pick<Mention, 'aspect' | 'kind' | 'proper'>;

/** A term's aspect and kind, or nothing if the term names no aspect at all. */
export type Group = (
  term: string,
  kind: MentionKind,
  /** It is written as a name, and the product has none. One review cannot tell that from a feature's name. */
  mayBeOwnName?: boolean,
  /** Given for a term in another language, as in a `Tag`. */
  english?: string,
) => Grouped | undefined;

/** The id of a general mention whose words name no aspect anywhere: "it", "love". */
const GENERAL = 'general';
/** Only so many words of a span are read, counted from its end, where the head is. */
const MAX_TERM_WORDS = 8;
const MOST_REMEMBERED = 100_000;

const wordsOf = remembering((term): readonly string[] => termWords(withoutTags(term)).slice(-MAX_TERM_WORDS));

/** Says which aspect a term names, by the grouping table and the product that it is said of. */
export class Grouper {
  readonly table: GroupingTable;
  readonly subjects: Subjects;
  readonly #reader: TermReader;
  /** The reviews of one subject use the same few terms again and again. */
  #known = new WeakMap<Subject, Map<string, Grouped | undefined>>();
  readonly #meanings = new WeakMap<Subject, (term: string) => string>();
  #remembered = 0;
  readonly #partsOf = remembering((term) => {
    const words = wordsOf(term);
    const parts = [];
    for (let length = words.length; length > 0; length--) {
      for (let start = words.length - length; start >= 0; start--) {
        const run = words.slice(start, start + length);
        const holdsAlways = start + length === words.length && (length > 1 || start === 0);
        parts.push({ key: this.table.key(run), run, holdsAlways });
      }
    }
    return { words, parts };
  });

  constructor(table: GroupingTable) {
    this.table = table;
    this.subjects = new Subjects(table);
    this.#reader = new TermReader(table);
  }

  forReview(review: Omit<Review, 'type'>): Group {
    return this.forSubject(this.subjects.of(review));
  }

  forSubject(subject: Subject): Group {
    if (this.#remembered > MOST_REMEMBERED) [this.#known, this.#remembered] = [new WeakMap(), 0];
    const known = this.#known.get(subject) ?? new Map<string, Grouped | undefined>();
    this.#known.set(subject, known);
    return (term, kind, mayBeOwnName = false, english) => {
      const key = `${kind[0]}${english !== undefined ? `~${english}~` : mayBeOwnName ? '!' : ' '}${term}`;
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

  /** Of the keys that `isListed` accepts, those under which a taxonomy may list a term: its longest words first. */
  keysOf(term: string, subject: Subject, isListed: (key: string) => boolean): string[] {
    const { words, parts } = this.#partsOf(term);
    const nameOf = (run: readonly string[]) => this.#reader.read(run, subject).name;
    // A rule for "battery" holds for "battery life" but not for "battery charger", which is another aspect.
    return parts
      .filter(({ key, run, holdsAlways }) => isListed(key) && (holdsAlways || nameOf(run) === nameOf(words)))
      .map(({ key }) => key);
  }

  /** The aspect that a term would name, were it neither general nor empty. */
  meaningOf(term: string, subject: Subject): string {
    const meaningOf =
      this.#meanings.get(subject) ?? remembering((each) => this.#reader.read(wordsOf(each), subject).name);
    this.#meanings.set(subject, meaningOf);
    return meaningOf(term);
  }

  #group(term: string, kind: MentionKind, subject: Subject, mayBeOwnName: boolean): Grouped | undefined {
    const words = wordsOf(term);
    const { name, role } = this.#reader.read(words, subject);
    if (role === 'whole') return { aspect: GENERAL, kind: 'general' };
    if (kind === 'general' || role === 'own') {
      // The ranker drops an aspect that is mostly general, so the id is kept only where the words spell it.
      const spellsIt = role !== 'empty' && this.table.key(words).endsWith(this.table.keyOf(name));
      return { aspect: spellsIt ? name : GENERAL, kind: 'general' };
    }
    if (role !== 'aspect') return undefined;
    const isProper = mayBeOwnName && !this.table.find(words, subject.domains);
    return isProper ? { aspect: name, kind, proper: true } : { aspect: name, kind };
  }

  /** It goes by its English word, unless as written it is the product's name. */
  #groupForeign(term: string, english: string, kind: MentionKind, subject: Subject): Grouped | undefined {
    if (this.#reader.read(wordsOf(term), subject).role === 'own')
      return this.#group(term, kind, subject, false);
    if (english) return this.#group(english, kind, subject, false);
    if (kind === 'general') return { aspect: GENERAL, kind };
    return {
      aspect: withoutTags(term)
        .toLowerCase()
        .replace(/\s+/g, ' ')
        .slice(0, MAX_ASPECT_NAME_LENGTH)
        .toWellFormed(),
      kind,
    };
  }
}

/** The finding's mention under an aspect. It keeps the tagger's kind, so that it can be grouped again. */
export function mentionOf(finding: Finding, { aspect, kind, proper }: Grouped): Mention {
  const { term, field, from, to, polarity, confidence, sentence, means, tagged = finding.kind } = finding;
  const mention: Mention = { aspect, term, kind, field, from, to, polarity, confidence, sentence };
  if (proper) mention.proper = true;
  if (tagged !== kind) mention.tagged = tagged;
  if (means !== undefined) mention.means = means;
  return mention;
}

export function groupFinding(group: Group, finding: Finding, mayBeOwnName: boolean): Grouped | undefined {
  const { term, means, tagged = finding.kind } = finding;
  return tagged === 'implicit' ? group(means ?? term, tagged) : group(term, tagged, mayBeOwnName, means);
}
