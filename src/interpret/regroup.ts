import { type Grouped, groupFinding, mentionOf } from '../language/grouping/grouper.ts';
import type { Subject } from '../language/grouping/subject.ts';
import type { Finding, Mention, Opinions } from '../messages/opinions.ts';
import { inReadingOrder } from './corrections.ts';
import { shippedGrouper } from './grouper.ts';
import type { Decided } from './product-subject.ts';

/** A review's mentions under one subject, and the terms that name no aspect under it. */
export interface Regrouped {
  mentions: Mention[];
  unnamed: readonly Finding[];
}

export function subjectFor(review: Opinions, product: Decided | undefined): Subject {
  return shippedGrouper().subjects.of(review, product?.subject);
}

const isSame = (a: Grouped | undefined, b: Grouped | undefined) =>
  a?.aspect === b?.aspect && a?.kind === b?.kind;

/**
 * The analyzer named each aspect by what one review tells. This names it by what the whole product tells. An
 * aspect that came from elsewhere stays: from another tagger, a trained model's groups or a user's own stage.
 */
export function regroup(review: Opinions, product: Decided | undefined): Regrouped {
  const { mentions: stored, unnamed: storedUnnamed = [] } = review;
  const grouper = shippedGrouper();
  if (!review.analyzer || !product || product.subject === grouper.subjects.ofFields(review)) {
    return { mentions: stored, unnamed: storedUnnamed };
  }
  const group = grouper.forSubject(subjectFor(review, product));
  let alone: typeof group | undefined;
  const mentions: Mention[] = [];
  const unnamed: Finding[] = [];
  for (const mention of stored) {
    const grouped = groupFinding(group, mention, mention.proper === true && !product.isNamed);
    if (isSame(grouped, mention) && grouped?.proper === mention.proper) {
      mentions.push(mention);
      continue;
    }
    alone ??= grouper.forReview(review);
    if (!isSame(groupFinding(alone, mention, false), mention)) mentions.push(mention);
    else if (grouped) mentions.push(mentionOf(mention, grouped));
    else unnamed.push(mention);
  }
  for (const finding of storedUnnamed) {
    const grouped = groupFinding(group, finding, false);
    if (grouped) mentions.push(mentionOf(finding, grouped));
    else unnamed.push(finding);
  }
  return { mentions: storedUnnamed.length > 0 ? inReadingOrder(mentions) : mentions, unnamed };
}
