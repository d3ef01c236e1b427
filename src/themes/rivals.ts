/** One sentence cannot tell a rival's name from the product's own, but all of a product's reviews can. */
import { Counts } from '../interpret/counts.ts';
import { remembering } from '../language/remembering.ts';
import type { Mention } from '../messages/opinions.ts';

const RIVAL = 'rival-';
/** A rival is judged in fewer reviews than name it as one, and in a few per cent of all at most. */
const OWN = { timesNamed: 2, share: 0.08, reviews: 20 };
const LEAST_BRAND_LETTERS = 4;

const lettersOf = (name: string) => name.toLowerCase().replace(/['’]s$|[^\p{L}\p{N}]/gu, '');

/** "Uber Eats" and "ubereats" are one rival. A name with no letters is none. */
export function rivalId(name: string): string | undefined {
  const letters = lettersOf(name);
  return letters ? RIVAL + letters : undefined;
}

/** A name has one word or two. */
const namesIn = remembering((term) => {
  const words = term.split(' ').map(lettersOf);
  return words.length === 2 ? [...words, words.join('')] : words;
});

function judgedIn(mentions: readonly Mention[]): Set<string> {
  const names = new Set<string>();
  for (const { kind, term } of mentions) {
    if (kind === 'general') for (const name of namesIn(term)) names.add(name);
  }
  return names;
}

type Naming = readonly { opinions: { mentions: readonly Mention[] } }[];

/** Counts the reviews that judge the product as a whole under each name. */
export class JudgedNames {
  readonly #judged = new Counts<string>();
  #reviews = 0;

  count(mentions: readonly Mention[], step: 1 | -1): void {
    this.#reviews += step;
    for (const name of judgedIn(mentions)) this.#judged.add(name, step);
  }

  /**
   * Of some rivals' ids, each with the reviews that name it as one, those that are the product's own:
   * its given name holds them, or other reviews mostly use them to judge it.
   */
  own(named: ReadonlyMap<string, Naming>, productName: string): Set<string> {
    const common = Math.max(OWN.reviews, OWN.share * this.#reviews);
    const isOwn = (name: string, reviews: Naming) => {
      const judged = this.#judged.of(name);
      if (judged >= common || lettersOf(productName).includes(name)) return true;
      const inBoth = reviews.filter(({ opinions }) => judgedIn(opinions.mentions).has(name)).length;
      return judged - inBoth >= OWN.timesNamed * reviews.length;
    };
    const own = [...named].flatMap(([id, reviews]) => (isOwn(id.slice(RIVAL.length), reviews) ? id : []));
    // "Apple iPhone" is as much its own as "Apple", but "Genesis" is not "GE".
    const brands = own.filter((id) => id.length >= RIVAL.length + LEAST_BRAND_LETTERS);
    return new Set(
      own.concat([...named.keys()].filter((id) => brands.some((brand) => id.startsWith(brand)))),
    );
  }
}
