import { termWords } from '../language/grouping/table.ts';
import { remembering } from '../language/remembering.ts';
import { groupBy } from '../messages/group-by.ts';
import type { Mention } from '../messages/opinions.ts';
import { Counts, commonestFirst } from './counts.ts';
import { keyOf, shippedGrouper } from './grouper.ts';

/** "Cup holder" joins "cupholder" unless it is this many times as common, and the other a slip of the pen. */
const MOST_OPEN_PER_CLOSED = 10;

const lastTwoWords = remembering((term) => {
  const [first, last] = termWords(term).slice(-2);
  // A figure belongs to no word: "iOS 13".
  return last === undefined || /\d/.test(first + last)
    ? ''
    : `${first} ${shippedGrouper().table.lemma(last)}`;
});

/** The last two words of a term that went by its head for want of anything better, as "cup holders" goes by "holder". */
function openForm({ term, aspect, means }: Mention): string | undefined {
  if (!term.includes(' ') || means !== undefined || shippedGrouper().table.hasAspect(aspect))
    return undefined;
  const form = lastTwoWords(term);
  return form === '' || keyOf(form) === keyOf(aspect) ? undefined : form;
}

/** The one aspect of each word that a product's reviews spell in several ways, by each spelling. */
export type Spelled = ReadonlyMap<string, string>;

export function spelledAspect(spelled: Spelled, mention: Mention): string {
  if (spelled.size === 0 || mention.kind === 'general') return mention.aspect;
  return spelled.get(openForm(mention) ?? '') ?? spelled.get(mention.aspect) ?? mention.aspect;
}

/** Tests whether a mention that has its spelled aspect may have another once the spellings have changed. */
export function mayBeRespelled(before: Spelled, after: Spelled): (mention: Mention) => boolean {
  const forms = [...before.keys(), ...after.keys()].filter((form) => before.get(form) !== after.get(form));
  const touched = new Set(forms.flatMap((form) => [form, before.get(form)]));
  return ({ aspect, term }) => touched.has(aspect) || (term.includes(' ') && touched.has(lastTwoWords(term)));
}

/** Finds the spellings of one word among a product's mentions: "plugin", "plug-in" and "plug in". */
export class Spellings {
  readonly #aspects = new Counts<string>();
  readonly #open = new Counts<string>();

  count(mentions: readonly Mention[], step: 1 | -1): void {
    for (const mention of mentions) {
      if (mention.kind === 'general') continue;
      this.#aspects.add(mention.aspect, step);
      this.#open.add(openForm(mention), step);
    }
  }

  /** The commonest spelling names the aspect, unless the grouping table has a name for it. */
  decide(): Spelled {
    const byKey = groupBy(this.#aspects.keys(), keyOf);
    // Terms with no letter, such as emoji, share the empty key.
    byKey.delete('');
    for (const form of this.#open.keys()) {
      const forms = byKey.get(keyOf(form)) ?? [];
      const closed = forms.reduce((sum, each) => sum + this.#aspects.of(each), 0);
      if (this.#open.of(form) <= MOST_OPEN_PER_CLOSED * closed) forms.push(form);
    }
    const spelled = new Map<string, string>();
    const uses = { of: (form: string) => this.#aspects.of(form) + this.#open.of(form) };
    for (const forms of byKey.values()) {
      if (forms.length === 1) continue;
      const ranked = commonestFirst(uses, forms);
      const name = ranked.find((form) => shippedGrouper().table.hasAspect(form)) ?? ranked[0];
      for (const form of forms) spelled.set(form, name);
    }
    return spelled;
  }
}
