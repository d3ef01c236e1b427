import { encoderOf } from '../language/fingerprint.ts';
import { type Clause, clausesOf } from '../language/themes/clause.ts';
import { type Opinions, textOf } from '../messages/opinions.ts';
import { type Catalogue, type FoundTheme, isUnnamed } from '../messages/themes.ts';
import { Directions, unpackVector } from './directions.ts';
import { type Entry, type Member, memberOf } from './member.ts';
import { rivalId } from './rivals.ts';
import { NEAR, WELL_PLACED } from './search.ts';

export interface Assignment {
  members: Member[];
  /** It has a complaint or a request that fits no theme well. */
  strays: boolean;
}

/** A theme is almost as near as the nearest if it falls short by this share of that one's lead over `NEAR`. */
const ALMOST_AS_NEAR = 1 / 3;
/** How much nearer a clause must be if it is almost sure to say nothing specific. */
const DOUBT = 0.2;
/** One example vouches only for what is much like it, so distances from it count this many times. */
const EXAMPLE_DISTANCE = 2;

/** Says which themes a review is in. That depends on the review and the catalogue alone. */
export class Assigner {
  readonly entries: Entry[] = [];
  /** The defined themes by the ids that they include, and the rivals met so far. */
  readonly #byId = new Map<string, Entry>();
  readonly #centres: Centre[] = [];
  #trouble = new Centres([]);
  #praise = this.#trouble;
  readonly #encoder: string;

  constructor({ found, defined, encoder = '' }: Catalogue) {
    this.#encoder = encoder;
    for (const theme of defined) {
      const { id, kind, hidden, includes, centres } = theme;
      const not = theme.not.length > 0 ? new Directions(theme.not.map(unpackVector)) : undefined;
      const formerIds = includes.filter((each) => each !== id);
      const entry = {
        id,
        kind,
        formerIds,
        defined: isUnnamed(theme.name, theme) ? undefined : theme,
        hidden,
        not,
      };
      this.entries.push(entry);
      for (const each of kind === 'rival' ? includes.concat(rivalId(theme.name) ?? []) : includes)
        this.#byId.set(each, entry);
      for (const [index, vector] of centres.entries()) {
        this.#centres.push({ entry, vector, praise: kind === 'praise', isExample: index > 0 });
      }
    }
    this.add(found);
  }

  add(found: readonly FoundTheme[]): void {
    for (const { id, praise, centre, formerIds } of found) {
      const owner = this.#byId.get(id);
      const entry: Entry = owner ?? { id, kind: praise ? 'praise' : 'problem', formerIds };
      entry.centre ??= centre;
      if (owner)
        owner.formerIds = [...new Set([...owner.formerIds, ...formerIds])].filter(
          (each) => each !== owner.id,
        );
      else this.entries.push(entry);
      this.#centres.push({ entry, vector: centre, praise, isExample: false });
    }
    this.#trouble = new Centres(this.#centres.filter(({ praise }) => !praise));
    this.#praise = new Centres(this.#centres.filter(({ praise }) => praise));
  }

  assign(opinions: Opinions): Assignment {
    const members: Member[] = [];
    let strays = false;
    for (const clause of encoderOf(opinions) === this.#encoder ? clausesOf(opinions) : []) {
      const join = (entry: Entry, fit: number) => members.push(memberOf(entry, opinions, clause, fit));
      const isPraise = clause.kind === 'praise';
      const nearest = (isPraise ? this.#praise : this.#trouble).assign(clause, join);
      strays ||= !isPraise && nearest < WELL_PLACED;
      if (clause.rivalTo === 0) continue;
      const { field, from } = opinions.sentences[clause.sentence];
      const id = rivalId(
        textOf(opinions, { field, from: from + clause.rivalFrom, to: from + clause.rivalTo }),
      );
      if (id) join(this.#rival(id), 1);
    }
    // A copy has no spare room, and this list stays in memory for as long as its review.
    return { members: members.slice(), strays };
  }

  #rival(id: string): Entry {
    const entry = this.#byId.get(id) ?? { id, kind: 'rival', formerIds: [] };
    this.#byId.set(id, entry);
    return entry;
  }
}

/** The centre of a theme, or one of a defined theme's examples. */
interface Centre {
  entry: Entry;
  vector: string;
  praise: boolean;
  isExample: boolean;
}

class Centres {
  readonly #centres: readonly Centre[];
  readonly #directions: Directions;

  constructor(centres: readonly Centre[]) {
    this.#centres = centres;
    this.#directions = new Directions(centres.map(({ vector }) => unpackVector(vector)));
  }

  /**
   * A clause joins its nearest theme and any that is almost as near. The less sure it is to say anything
   * specific, the nearer it must be. Gives the nearest's cosine.
   */
  assign({ vector, confidence }: Clause, join: (entry: Entry, fit: number) => void): number {
    const centres = this.#centres;
    const cosines = this.#directions.cosines(vector);
    let best = -1;
    for (let index = 0; index < centres.length; index++) {
      if (centres[index].isExample) cosines[index] = 1 - EXAMPLE_DISTANCE * (1 - cosines[index]);
      best = Math.max(best, cosines[index]);
    }
    const doubt = DOUBT * (1 - confidence);
    for (let index = 0; index < centres.length; index++) {
      const cosine = cosines[index];
      if (cosine < NEAR + doubt || cosine < best - ALMOST_AS_NEAR * (best - NEAR)) continue;
      const { entry } = centres[index];
      // A clause that is nearer to another theme is a poor name or quotation for this one.
      const fit = cosine - doubt - (best - cosine);
      if (!entry.not || entry.not.nearest(vector)[1] < cosine) join(entry, fit);
    }
    return best;
  }
}
