import { type Mention, type Opinions, SIGN } from '../messages/opinions.ts';

/** A mention at least this close to a topic is about it. */
const RELATED = 0.3;
/** Of several related mentions, those this near the closest have a say. */
const NEARLY_AS_CLOSE = 0.8;
const NO_ASPECT = 0;

interface Judge {
  /**
   * A slot's opinion on the topic, as 1, -1 or 0: that of its mentions closest to the topic, or else of all.
   * "Great screen, but the battery dies by noon" praises the screen and complains of the battery.
   */
  opinionOf(slot: number): number;
  /** Whether it mentions aspects, and none that is related to the topic. */
  isElsewhere(slot: number): boolean;
}

/**
 * The opinions in each sentence of an index, packed as numbers: a question may judge several hundred
 * thousand sentences, and following each to its mentions would take most of the time.
 */
export class Stances {
  /** A mention is 4 × its aspect's number + its sign + 1. */
  readonly #codes: number[] = [];
  /** A slot's codes lie from its start to the next slot's. */
  readonly #starts = [0];
  readonly #names = [''];
  readonly #numbers = new Map<string, number>();

  /** Takes the next slot. Under pros or cons, a sentence with no mention still takes a side. */
  push({ sentences }: Opinions, at: number, mentions: readonly Mention[]): void {
    for (const { aspect, kind, polarity } of mentions) {
      this.#codes.push(4 * (kind === 'general' ? NO_ASPECT : this.#numberOf(aspect)) + SIGN[polarity] + 1);
    }
    const { field } = sentences[at];
    if (mentions.length === 0 && (field === 'pros' || field === 'cons')) {
      this.#codes.push(4 * NO_ASPECT + (field === 'pros' ? 2 : 0));
    }
    this.#starts.push(this.#codes.length);
  }

  /** How the sentences stand to a topic, given how close each aspect is to it. */
  judge(closenessOf: (aspect: string) => number): Judge {
    const [codes, starts] = [this.#codes, this.#starts];
    const known = new Float64Array(this.#names.length).fill(-1);
    const closeness = (code: number) => {
      if (known[code >> 2] < 0) known[code >> 2] = closenessOf(this.#names[code >> 2]);
      return known[code >> 2];
    };
    const closestIn = (slot: number) => {
      let closest = 0;
      for (let at = starts[slot]; at < starts[slot + 1]; at++)
        closest = Math.max(closest, closeness(codes[at]));
      return closest;
    };
    return {
      opinionOf(slot) {
        const closest = closestIn(slot);
        const least = closest >= RELATED ? closest * NEARLY_AS_CLOSE : 0;
        let net = 0;
        for (let at = starts[slot]; at < starts[slot + 1]; at++) {
          if (closeness(codes[at]) >= least) net += (codes[at] & 3) - 1;
        }
        return Math.sign(net);
      },
      isElsewhere: (slot) =>
        closestIn(slot) < RELATED &&
        codes.slice(starts[slot], starts[slot + 1]).some((code) => code >> 2 !== NO_ASPECT),
    };
  }

  #numberOf(aspect: string): number {
    let number = this.#numbers.get(aspect);
    if (number === undefined) {
      number = this.#names.push(aspect) - 1;
      this.#numbers.set(aspect, number);
    }
    return number;
  }
}
