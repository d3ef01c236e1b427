import type { Explanation, Part } from '../../messages/explanation.ts';
import { type Step, waterfallOf } from '../../messages/waterfall.ts';
import { percent } from '../../messages/wording.ts';
import { colors, plain } from '../terminal.ts';
import { shorten, signed, table, terminalWidth } from './layout.ts';
import { renderQuotation } from './quotation.ts';

const BAR_CELLS = 20;
/** What a row takes beside its label and its bar. */
const FIGURES_CELLS = 27;

function floatingBar({ from, to }: Pick<Step, 'from' | 'to'>): string {
  const [left, right] = [Math.min(from, to), Math.max(from, to)].map((place) =>
    Math.round(place * BAR_CELLS),
  );
  const cells = right > left ? '█'.repeat(right - left) : '▏';
  return ' '.repeat(left) + (to < from ? colors.red(cells) : colors.green(cells));
}

const sharesOf = (share: Part['share']) => (share ? `${percent(share.a)} → ${percent(share.b)}` : '');

/** A waterfall from side A's mean rating to side B's, then the words behind its largest causes. */
export function renderExplanation(explanation: Explanation, quoted = 3): string {
  const { steps, total } = waterfallOf(explanation);
  const causes = steps.filter(({ part }) => part.kind !== 'unexplained');
  if (causes.length === 0) {
    return `  From A to B: ${signed(explanation.change)} stars. No cause stands out from chance.`;
  }
  const room = Math.max(terminalWidth() - BAR_CELLS - FIGURES_CELLS, 20);
  const rows = steps.map((step) => [
    shorten(plain(step.label), room),
    sharesOf(step.part.share),
    signed(step.part.stars),
    floatingBar(step),
  ]);
  rows.push([colors.bold('in all'), '', signed(explanation.change), floatingBar(total)]);
  const { release } = explanation;
  const news = release
    ? [
        `  Version ${plain(release.version)} is new: ${sharesOf(release.share)} of the reviews, rated ${release.meanRating.toFixed(2)}.`,
      ]
    : [];
  const quotes = causes.slice(0, quoted).flatMap(({ part }) => part.quotes.slice(0, 1).map(renderQuotation));
  return [table(['Why, from A to B', 'Reviews', 'Change', ''], rows, 'lrrl'), ...news, ...quotes].join('\n');
}
