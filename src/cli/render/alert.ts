import type { Alert } from '../../messages/alert.ts';
import { factsOf, handlingOf, headlineOf, statusOf } from '../../messages/describe-alert.ts';
import { plural } from '../../messages/wording.ts';
import { colors, plain } from '../terminal.ts';
import { wrap } from './layout.ts';
import { renderQuotation } from './quotation.ts';

const MARKS = {
  open: colors.red('▲ open'),
  resolved: colors.green('✓ resolved'),
  lapsed: colors.dim('– lapsed'),
  retracted: colors.dim('× retracted'),
};

export function undatedNote(productId: string, undated: number): string {
  return `${productId}: ${plural(undated, 'review')} without a date ${undated === 1 ? 'is' : 'are'} left out of trends and alerts.`;
}

export function renderAlert(alert: Alert): string {
  const handling = handlingOf(alert);
  return [
    `${MARKS[statusOf(alert)]}  ${colors.bold(plain(headlineOf(alert)))}${handling ? colors.dim(`  ${handling}`) : ''}`,
    `  ${wrap(plain(factsOf(alert).join(' ')), '  ')}`,
    ...alert.quotes.map(renderQuotation),
  ].join('\n');
}
