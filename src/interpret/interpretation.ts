import { mentionOf } from '../language/grouping/grouper.ts';
import type { Subject } from '../language/grouping/subject.ts';
import { groupBy } from '../messages/group-by.ts';
import type { Finding, Mention, Opinions } from '../messages/opinions.ts';
import type { Correction } from '../messages/taxonomy.ts';
import { LayeredRules } from './aspect-rules.ts';
import { corrected, inReadingOrder } from './corrections.ts';
import { keyOf, shippedGrouper } from './grouper.ts';
import type { Decided } from './product-subject.ts';
import { type Regrouped, regroup, subjectFor } from './regroup.ts';
import type { Rules } from './rules.ts';
import { type Spelled, spelledAspect } from './spellings.ts';

/** What a product's reviews, taken together, say of its words. */
export interface Knowledge {
  product?: Decided;
  ownNames: ReadonlySet<string>;
  spelled: Spelled;
}

const NO_KNOWLEDGE: Knowledge = { ownNames: new Set(), spelled: new Map() };

/** What annotations mean for one product and one team. Without knowledge, each review speaks for itself. */
export class Interpretation {
  readonly knowledge: Knowledge;
  readonly #rules: LayeredRules;
  readonly #corrections: Map<string, Correction[]>;

  constructor({ taxonomies, corrections }: Rules, knowledge = NO_KNOWLEDGE) {
    this.knowledge = knowledge;
    this.#rules = new LayeredRules(taxonomies);
    this.#corrections = groupBy(corrections, ({ reviewId }) => reviewId);
  }

  get isUnruled(): boolean {
    return this.#rules.isEmpty && this.#corrections.size === 0;
  }

  /** Every mention under its final aspect. Where nothing changes, the list is the review's own. */
  mentionsOf(review: Opinions, regrouped = regroup(review, this.knowledge.product)): Mention[] {
    const { ownNames, spelled } = this.knowledge;
    let mentions = regrouped.mentions.map((mention) => {
      if (ownNames.has(mention.aspect)) return changed(mention, mention.aspect, 'general');
      return review.analyzer ? changed(mention, spelledAspect(spelled, mention), mention.kind) : mention;
    });
    if (!this.#rules.isEmpty) mentions = this.#ruled(review, { mentions, unnamed: regrouped.unnamed });
    for (const correction of this.#corrections.get(review.id) ?? []) {
      mentions = corrected(review, mentions, correction, this.#rules);
    }
    const own = review.mentions;
    return mentions.length === own.length && mentions.every((each, at) => each === own[at]) ? own : mentions;
  }

  #ruled(review: Opinions, { mentions, unnamed }: Regrouped): Mention[] {
    const subject = subjectFor(review, this.knowledge.product);
    const kept: Mention[] = [];
    for (const mention of mentions) {
      const { aspect, isListed } = this.#rulingOn(mention, mention.aspect, subject);
      if (aspect !== null) kept.push(changed(mention, aspect, isListed ? listedKind(mention) : mention.kind));
    }
    for (const finding of unnamed) {
      const { aspect } = this.#rulingOn(finding, null, subject);
      if (aspect !== null) kept.push(mentionOf(finding, { aspect, kind: listedKind(finding) }));
    }
    return unnamed.length > 0 ? inReadingOrder(kept) : kept.slice();
  }

  #rulingOn(finding: Finding, aspect: string | null, subject: Subject): Ruled {
    if (this.#rules.listsTerms) {
      const listed = this.#rules.onKeys(this.#keysOf(finding, aspect, subject));
      if (listed !== undefined) return { aspect: listed, isListed: true };
    }
    return { aspect: this.#rules.onAspect(aspect), isListed: false };
  }

  /** Those of the term as written, then of its English word, each followed by that of its aspect. */
  #keysOf({ term, means, kind, tagged = kind }: Finding, aspect: string | null, subject: Subject): string[] {
    const grouper = shippedGrouper();
    const keys: string[] = [];
    for (const text of tagged === 'implicit' ? [means ?? term] : means ? [term, means] : [term]) {
      const name = aspect === null || kind === 'general' ? grouper.meaningOf(text, subject) : aspect;
      keys.push(...grouper.keysOf(text, subject, this.#rules.lists), keyOf(name));
    }
    return keys;
  }
}

interface Ruled {
  aspect: string | null;
  /** A listed term is an aspect, even where it would have been general. */
  isListed: boolean;
}

const listedKind = ({ kind, tagged = kind }: Finding) => (tagged === 'general' ? 'aspect' : tagged);

function changed(mention: Mention, aspect: string, kind: Mention['kind']): Mention {
  return aspect === mention.aspect && kind === mention.kind ? mention : mentionOf(mention, { aspect, kind });
}
