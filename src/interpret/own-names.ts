import type { Mention } from '../messages/opinions.ts';
import { shippedGrouper } from './grouper.ts';

const LEAST_REVIEWS = 5;
/** "Dune" and "TL" start like names, and "BATTERY" is shouting. */
const CAPITAL = /^\p{Lu}(?!\p{Lu}{3})/u;

interface Usage {
  /** Reviews that use the word for an aspect, and those that use it only for the product as a whole. */
  reviews: number;
  general: number;
  /** Mentions that start with a capital, less those that do not. */
  capitalLead: number;
  /** Mentions that are marked `proper`, less those that are not. */
  properLead: number;
}

/** Finds the product's own name among its aspects, by how its reviews use each. */
export class OwnNames {
  readonly #usage = new Map<string, Usage>();
  #reviews = 0;

  count(mentions: readonly Mention[], step: 1 | -1): void {
    this.#reviews += step;
    const isSpecific = new Map<string, boolean>();
    for (const { aspect, kind, term, proper } of mentions) {
      const usage = this.#usageOf(aspect);
      isSpecific.set(aspect, kind !== 'general' || isSpecific.get(aspect) === true);
      if (kind === 'general') continue;
      usage.capitalLead += kind !== 'implicit' && CAPITAL.test(term) ? step : -step;
      usage.properLead += proper ? step : -step;
    }
    for (const [aspect, specific] of isSpecific) {
      const usage = this.#usageOf(aspect);
      usage[specific ? 'reviews' : 'general'] += step;
      if (usage.reviews + usage.general === 0) this.#usage.delete(aspect);
    }
  }

  /**
   * A capitalised word that now and then stands for the whole product, even if it is also a common noun, or else
   * an unknown name that a tenth of all reviews judge. An aspect of the grouping table, such as a hotel's "TV", is neither.
   */
  decide(): Set<string> {
    const names = new Set<string>();
    for (const [aspect, { reviews, general, capitalLead, properLead }] of this.#usage) {
      if (reviews < LEAST_REVIEWS || shippedGrouper().table.hasAspect(aspect)) continue;
      const standsForWhole = capitalLead > 0 && general >= Math.max(reviews / 8, 2);
      if (standsForWhole || (properLead > 0 && reviews * 10 >= this.#reviews)) names.add(aspect);
    }
    return names;
  }

  #usageOf(aspect: string): Usage {
    let usage = this.#usage.get(aspect);
    if (!usage) {
      usage = { reviews: 0, general: 0, capitalLead: 0, properLead: 0 };
      this.#usage.set(aspect, usage);
    }
    return usage;
  }
}
