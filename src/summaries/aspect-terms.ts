import type { Mention } from '../messages/opinions.ts';
import { wordsOf } from './words.ts';

const GENERAL = 'general';
/** A term stands for its aspect if it makes this share of the aspect's mentions. */
const USUAL_TERM_SHARE = 0.2;

/** Any word is taken for the product now and then. */
const LEAST_NAMING_SHARE = 0.1;

const keyOf = (text: string) =>
  wordsOf(text)
    .flatMap(({ content, stem }) => (content ? stem : []))
    .join(' ');

type Counts = Map<string, number>;

function count(counts: Counts, key: string, change: number): void {
  const total = (counts.get(key) ?? 0) + change;
  if (total > 0) counts.set(key, total);
  else counts.delete(key);
}

/** Under which aspects a product's terms are put, and how often. A term is known by its stems, joined by spaces. */
export class AspectTerms {
  readonly #byStems = new Map<string, Counts>();
  /** The same counts by a term as it is written, which spares cutting it again. */
  readonly #byTerm = new Map<string, Counts>();
  readonly #mentions: Counts = new Map();

  count({ term, kind, aspect }: Mention, change: 1 | -1): void {
    if (kind !== GENERAL) count(this.#mentions, aspect, change);
    if (kind === 'implicit') return;
    let aspects = this.#byTerm.get(term);
    if (!aspects) {
      const stems = keyOf(term);
      aspects = this.#byStems.get(stems) ?? new Map<string, number>();
      this.#byStems.set(stems, aspects);
      this.#byTerm.set(term, aspects);
    }
    count(aspects, kind === GENERAL ? GENERAL : aspect, change);
  }

  aspectsOf(stems: string): string[] {
    return [...(this.#byStems.get(stems)?.keys() ?? [])].filter((aspect) => aspect !== GENERAL).sort();
  }

  /** Whether a word mostly stands for the product itself, as "kettle" does in a kettle's reviews, given how many sentences hold it. */
  namesProduct(stem: string, sentences: number): boolean {
    const aspects = this.#byStems.get(stem);
    const uses = [...(aspects?.values() ?? [])].reduce((sum, each) => sum + each, 0);
    return (aspects?.get(GENERAL) ?? 0) > Math.max(uses / 2, LEAST_NAMING_SHARE * sentences);
  }

  /** The aspect that some stems name, or for which they are a usual term: "battery life" is the battery. */
  aspectNamed(stems: string, among: Iterable<string> = this.#mentions.keys()): string | undefined {
    if (stems === '') return undefined;
    const shareOf = (aspect: string) =>
      keyOf(aspect) === stems
        ? 1
        : (this.#byStems.get(stems)?.get(aspect) ?? 0) / (this.#mentions.get(aspect) ?? 1);
    return [...among]
      .filter((aspect) => shareOf(aspect) >= USUAL_TERM_SHARE)
      .sort()
      .sort((a, b) => shareOf(b) - shareOf(a))[0];
  }
}
