import { languageName } from '../../messages/languages.ts';
import type { Quotation } from '../../messages/opinions.ts';
import { withoutTags } from '../../messages/tags.ts';
import { colors, plain } from '../terminal.ts';
import { isolated, wrap } from './layout.ts';

export const POLARITY_SIGNS = {
  positive: colors.green('+'),
  negative: colors.red('−'),
  neutral: colors.dim('·'),
};

export function renderQuotation({ text, polarity, language = 'en' }: Quotation): string {
  const note = language === 'en' ? '' : ` (${plain(languageName(language))})`;
  return `  ${POLARITY_SIGNS[polarity]} ${wrap(`“${isolated(plain(withoutTags(text)))}”${note}`, '     ')}`;
}
