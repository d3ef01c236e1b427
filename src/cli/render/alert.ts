import type { Alert } from '../../messages/alert.ts';
import { evidenceOf, headlineOf } from '../../messages/describe-alert.ts';
import { colors, plain } from '../terminal.ts';
import { wrap } from './layout.ts';
import { renderQuotation } from './quotation.ts';

const MARKS = {
  open: colors.red('▲ open'),
  resolved: colors.green('✓ resolved'),
  retracted: colors.dim('× retracted'),
};

export function renderAlert(alert: Alert): string {
  return [
    `${MARKS[alert.status]}  ${colors.bold(plain(headlineOf(alert)))}`,
    `  ${wrap(plain(evidenceOf(alert)), '  ')}`,
    ...alert.quotes.map(renderQuotation),
  ].join('\n');
}
