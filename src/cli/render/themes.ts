import { withoutTags } from '../../messages/tags.ts';
import { dampedShares, isTrouble, type Theme, type Themes } from '../../messages/themes.ts';
import { count, percent, plural } from '../../messages/wording.ts';
import { colors, plain } from '../terminal.ts';
import { shorten, signed, table, terminalWidth } from './layout.ts';
import { renderQuotation } from './quotation.ts';

export const THEMES_LEGEND = colors.dim(
  'Cost: the stars it takes off the mean rating of all these reviews. A review can be in several themes.',
);

const NO_TROUBLES = '  No problem or request comes up in several reviews.';
const BLOCKS = ' ▁▂▃▄▅▆▇█';
/** What the other columns of the table take. */
const OTHER_COLUMNS = 40;

function sparkline(theme: Theme, { periods }: Themes): string {
  const shares = dampedShares(theme, periods);
  const largest = Math.max(...shares) || 1;
  return shares.map((share) => BLOCKS[Math.ceil((share / largest) * (BLOCKS.length - 1))]).join('');
}

/** The problems and requests to act on first. With `quoted`, each has a quotation under it. */
export function renderTroubles(message: Themes, top: number, quoted = false): string {
  const { themes, periods, period, unexplained, unhappy } = message;
  const troubles = themes.filter(isTrouble);
  if (troubles.length === 0) return NO_TROUBLES;
  const shown = troubles.slice(0, top);
  const rows = shown.map((theme, index) => [
    String(index + 1),
    shorten(
      (theme.kind === 'request' ? 'Request: ' : '') + plain(theme.name),
      terminalWidth() - OTHER_COLUMNS,
    ),
    count(theme.reviews),
    theme.cost === null ? colors.dim('–') : signed(-theme.cost),
    colors.cyan(sparkline(theme, message)),
  ]);
  const titles = ['#', 'Fix first', 'Reviews', 'Cost', periods.length > 0 ? `By ${period}` : ''];
  const [header, ...lines] = table(titles, rows, 'rlrrl').split('\n');
  const body = lines.flatMap((line, index) =>
    quoted ? [line, ...shown[index].quotes.slice(0, 1).map(indentedQuotation)] : [line],
  );
  const notes = [
    troubles.length > top && `${count(troubles.length - top)} more not shown.`,
    unexplained && `${percent(unexplained)} of ${plural(unhappy, 'unhappy review')} are in no theme.`,
  ];
  return [header, ...body, colors.dim(`  ${notes.filter(Boolean).join(' ')}`)].join('\n').trimEnd();
}

function indentedQuotation(quotation: Theme['quotes'][number]): string {
  return colors.dim(
    renderQuotation({ ...quotation, text: shorten(withoutTags(quotation.text), 180) }).replace(/^/gm, '  '),
  );
}

/** Everything: what to fix, then the leading praise and rivals. */
export function renderThemes(message: Themes, top: number): string {
  const { productId, productName = productId, reviews, themes } = message;
  const heading = `${colors.bold(shorten(plain(productName), 100))}\n${colors.dim(plural(reviews, 'review'))}`;
  const listOf = (kind: Theme['kind'], title: string) => {
    const rows = themes
      .filter((theme) => theme.kind === kind)
      .slice(0, Math.ceil(top / 2))
      .map(({ name, reviews }) => [shorten(plain(name), terminalWidth() - OTHER_COLUMNS), count(reviews)]);
    return rows.length > 0 ? [table([title, 'Reviews'], rows, 'lr')] : [];
  };
  return [
    heading,
    renderTroubles(message, top, true),
    ...listOf('praise', 'Praise'),
    ...listOf('rival', 'Rivals'),
  ].join('\n\n');
}
