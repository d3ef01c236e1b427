import type { Quotation } from '../../messages/opinions.ts';
import { colors, plain } from '../terminal.ts';
import { wrap } from './layout.ts';

export const POLARITY_SIGNS = {
  positive: colors.green('+'),
  negative: colors.red('−'),
  neutral: colors.dim('·'),
};

export function renderQuotation({ text, polarity }: Quotation): string {
  return `  ${POLARITY_SIGNS[polarity]} ${wrap(`“${plain(text)}”`, '     ')}`;
}
