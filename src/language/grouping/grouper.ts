import type { MentionKind } from '../../messages/opinions.ts';
import type { Review } from '../../messages/review.ts';
import { readLabels } from '../model-files.ts';

const singular = (word: string) => word.replace(/(?<=..)ies$/, 'y').replace(/(?<=[^siu])s$/, '');

export function loadGrouper() {
  const roles = readLabels('term-roles');
  return (review: Review, term: string, kind: MentionKind) => {
    const words = term.toLowerCase().split(/\s+/).map(singular);
    if (words.length > 1 && roles.get(words[words.length - 1]) === 'facet') words.pop();
    const aspect = words[words.length - 1];
    const own = `${review.productName} ${review.productId} ${review.category}`.toLowerCase();
    if (
      kind === 'general' ||
      roles.get(aspect) === 'product' ||
      own.split(/\W+/).map(singular).includes(aspect)
    ) {
      return { aspect: 'general', kind: 'general' as const };
    }
    return roles.get(aspect) === 'empty' ? undefined : { aspect, kind };
  };
}
