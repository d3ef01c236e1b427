import type { Answer } from '../../messages/summary.ts';
import { colors, plain } from '../terminal.ts';
import { count, plural } from './layout.ts';
import { renderQuotation } from './quotation.ts';

function tally({ reviews, positive, negative }: Answer): string {
  if (reviews === 0) return 'No review speaks to this.';
  if (negative === reviews) return `Complaints in ${plural(reviews, 'review')}`;
  if (positive === reviews) return `Praise in ${plural(reviews, 'review')}`;
  return `${plural(reviews, 'review')}: ${count(positive)} with praise, ${count(negative)} with complaints`;
}

export function renderAnswer(answer: Answer): string {
  const { productId, query, sentences, matches } = answer;
  return [
    `${colors.bold(plain(query))} ${colors.dim(plain(productId))}`,
    `  ${tally(answer)}`,
    ...sentences.map(renderQuotation),
    ...(matches.length > 0 ? ['', colors.dim('  Best matches'), ...matches.map(renderQuotation)] : []),
  ].join('\n');
}
