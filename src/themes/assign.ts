import { type Clause, clausesOf } from '../language/themes/clause.ts';
import { type Opinions, textOf } from '../messages/opinions.ts';
import type { Catalogue, DefinedTheme, ThemeKind } from '../messages/themes.ts';
import { Directions, unpackVector } from './directions.ts';
import { NEAR, WELL_PLACED } from './search.ts';

/** A theme of a catalogue, found or defined, or a rival. */
export interface Entry {
  id: string;
  /** A found problem is a request where most of its clauses are. */
  kind: ThemeKind;
  formerIds: string[];
  defined?: DefinedTheme;
  /** What it must not be taken for. */
  not?: Directions;
}

/** A clause that is in a theme. Offsets are into the sentence's field. */
export interface Member {
  entry: Entry;
  opinions: Opinions;
  sentence: number;
  from: number;
  to: number;
  /** How typical of the theme it is, up to 1. */
  fit: number;
  naming: number;
  isRequest: boolean;
  /** Of its telling words, once a name has been chosen among its like. */
  stems: string[] | undefined;
}

export interface Assignment {
  members: Member[];
  /** It has a complaint or a request that fits no theme well. */
  strays: boolean;
}

const RIVAL = 'rival-';
const ALMOST_AS_NEAR = 0.04;
/** How much nearer a clause must be if it is almost sure to say nothing specific. */
const DOUBT = 0.2;
/** One example vouches only for what is much like it, so distances from it count this many times. */
const EXAMPLE_DISTANCE = 2;

/** Says which themes a review is in. That depends on the review and the catalogue alone. */
export class Assigner {
  readonly entries: Entry[] = [];
  /** The defined themes by the ids that they include, and the rivals met so far. */
  readonly #byId = new Map<string, Entry>();
  readonly #trouble: Centres;
  readonly #praise: Centres;

  constructor({ found, defined }: Catalogue) {
    const centres: Centre[] = [];
    const owners = this.#byId;
    for (const theme of defined) {
      const not = theme.not.length > 0 ? new Directions(theme.not.map(unpackVector)) : undefined;
      const formerIds = theme.includes.filter((id) => id !== theme.id);
      const entry = { id: theme.id, kind: theme.kind, formerIds, defined: theme, not };
      this.entries.push(entry);
      for (const id of theme.includes) owners.set(id, entry);
      if (theme.kind === 'rival') owners.set(rivalId(theme.name), entry);
      for (const [index, vector] of theme.centres.entries()) {
        centres.push({ entry, vector, praise: theme.kind === 'praise', isExample: index > 0 });
      }
    }
    for (const { id, praise, centre, formerIds } of found) {
      const owner = owners.get(id);
      const entry = owner ?? { id, kind: praise ? 'praise' : 'problem', formerIds };
      if (owner)
        owner.formerIds.push(...formerIds.filter((former) => !owner.defined?.includes.includes(former)));
      else this.entries.push(entry);
      centres.push({ entry, vector: centre, praise, isExample: false });
    }
    this.#trouble = new Centres(centres.filter(({ praise }) => !praise));
    this.#praise = new Centres(centres.filter(({ praise }) => praise));
  }

  assign(opinions: Opinions): Assignment {
    const members: Member[] = [];
    let strays = false;
    for (const clause of clausesOf(opinions)) {
      const { sentence, naming, kind } = clause;
      const { field, from: start } = opinions.sentences[sentence];
      const join = (entry: Entry, fit: number, from = clause.from, to = clause.to) => {
        const isRequest = kind === 'request';
        members.push({
          entry,
          opinions,
          sentence,
          from: start + from,
          to: start + to,
          fit,
          naming,
          isRequest,
          stems: undefined,
        });
      };
      const nearest = (kind === 'praise' ? this.#praise : this.#trouble).assign(clause, join);
      strays ||= kind !== 'praise' && nearest < WELL_PLACED;
      const { rivalFrom, rivalTo } = clause;
      if (rivalTo === 0) continue;
      const id = rivalId(textOf(opinions, { field, from: start + rivalFrom, to: start + rivalTo }));
      if (id !== RIVAL) join(this.#rival(id), 1, rivalFrom, rivalTo);
    }
    return { members: members.slice(), strays };
  }

  #rival(id: string): Entry {
    const entry = this.#byId.get(id) ?? { id, kind: 'rival', formerIds: [] };
    this.#byId.set(id, entry);
    return entry;
  }
}

/** "Uber Eats" and "ubereats" are one rival. */
function rivalId(name: string): string {
  return RIVAL + name.toLowerCase().replace(/['’]s$|[^\p{L}\p{N}]/gu, '');
}

/** One sentence cannot tell a rival's name from the product's own. */
export function isOwnName({ id, kind }: Entry, productName: string): boolean {
  return kind === 'rival' && rivalId(productName).includes(id.slice(RIVAL.length), RIVAL.length);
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
      if (cosine < NEAR + doubt || cosine < best - ALMOST_AS_NEAR) continue;
      const { entry } = centres[index];
      if (!entry.not || entry.not.nearest(vector)[1] < cosine) join(entry, cosine - doubt);
    }
    return best;
  }
}
