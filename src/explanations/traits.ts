import type { Resolved } from '../interpret/resolved.ts';
import type { Part } from '../messages/explanation.ts';
import { languageName } from '../messages/languages.ts';
import { compareNames } from '../messages/names.ts';
import { textLength } from '../messages/review.ts';
import { isTrouble, type Theme } from '../messages/themes.ts';
import type { Side } from '../summaries/sentence.ts';
import type { Member } from '../themes/member.ts';
import { type Candidate, LEAST_REVIEWS } from './causes.ts';

/** A review, with its clauses that are in a theme. */
export interface Themed {
  opinions: Resolved;
  members: readonly Member[];
}

/** What a change may be put down to. */
export interface Causes {
  themes: readonly Pick<Theme, 'id' | 'name' | 'kind'>[];
  aspects: ReadonlySet<string>;
}

export type Trait = Candidate & Pick<Part, 'kind' | 'id' | 'name'>;

/** In characters. A shorter review seldom says more than its stars do. */
export const SHORT = 50;

/** The places of the reviews that have each key. Reviews are added in the order of their places. */
class Places {
  readonly #rows = new Map<string, number[]>();

  add(key: string | undefined, row: number): void {
    if (!key) return;
    const rows = this.#rows.get(key);
    if (!rows) this.#rows.set(key, [row]);
    else if (rows.at(-1) !== row) rows.push(row);
  }

  /** Of the keys that enough reviews have. */
  list(): [key: string, rows: number[]][] {
    return [...this.#rows]
      .filter(([, rows]) => rows.length >= LEAST_REVIEWS)
      .sort(([a], [b]) => compareNames(a, b));
  }
}

/** Gathers what some reviews have in common. */
export class Traits {
  readonly #themes = new Places();
  readonly #aspects = { positive: new Places(), negative: new Places() };
  readonly #lengths = new Places();
  readonly #sources = new Places();
  readonly #attributes = new Places();
  readonly #languages = new Places();
  readonly #versions = new Places();

  add({ opinions, members }: Themed, row: number): void {
    for (const { entry } of members) this.#themes.add(entry.id, row);
    for (const { aspect, sign } of opinions.stances)
      if (sign !== 0) this.#aspects[sign > 0 ? 'positive' : 'negative'].add(aspect, row);
    const length = textLength(opinions);
    if (length < SHORT) this.#lengths.add(length === 0 ? 'ratings with no words' : 'short reviews', row);
    this.#sources.add(opinions.source, row);
    for (const [name, value] of Object.entries(opinions.attributes ?? {}))
      this.#attributes.add(`${name} ${value}`, row);
    this.#languages.add(opinions.language, row);
    this.#versions.add(opinions.version, row);
  }

  mix(): Trait[] {
    return [
      ...mixOf(this.#lengths, (name) => name).map((trait) => ({ ...trait, followsComplaints: true })),
      ...mixOf(this.#sources, (source) => `reviews from ${source}`),
      ...mixOf(this.#attributes, (attribute) => `reviews with ${attribute}`),
      ...mixOf(this.#languages, (language) => `reviews in ${languageName(language)}`),
    ];
  }

  versions(): Trait[] {
    return mixOf(this.#versions, (version) => `reviews of version ${version}`);
  }

  themes({ themes }: Causes, polarity: Side): Trait[] {
    const wanted = themes.filter((theme) =>
      polarity === 'negative' ? isTrouble(theme) : theme.kind === 'praise',
    );
    return this.#themes.list().flatMap(([id, rows]) => {
      const name = wanted.find((theme) => theme.id === id)?.name;
      return name === undefined ? [] : { kind: 'theme', id, name, polarity, rows };
    });
  }

  aspects({ aspects }: Causes, polarity: Side): Trait[] {
    return this.#aspects[polarity]
      .list()
      .flatMap(([id, rows]) => (aspects.has(id) ? { kind: 'aspect', id, name: id, polarity, rows } : []));
  }
}

function mixOf(places: Places, nameOf: (key: string) => string): Trait[] {
  return places.list().map(([key, rows]) => ({ kind: 'mix', name: nameOf(key), rows }));
}
