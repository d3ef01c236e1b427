import { countedIn, nothingIn, stanceIn } from '../../messages/describe-answer.ts';
import type { Answer, AnswerTheme } from '../../messages/summary.ts';
import { count, plural } from '../../messages/wording.ts';
import { colors, plain } from '../terminal.ts';
import { labelOf } from './comparison.ts';
import { renderExplanation } from './explanation.ts';
import { shorten, signed, table } from './layout.ts';
import { renderQuotation } from './quotation.ts';

function tally(answer: Answer): string {
  const { reviews, positive, negative } = answer;
  if (reviews === 0) return `${nothingIn(answer)}.`;
  const counted = `${plural(reviews, 'review')} ${plain(countedIn(answer))}`;
  const stance = stanceIn(answer);
  if (stance !== 'divided') return stance ? `${stance} in ${counted}` : counted;
  return `${counted}: ${count(positive)} with praise, ${count(negative)} with complaints`;
}

function renderThemes(themes: readonly AnswerTheme[]): string[] {
  const rows = themes.map(({ name, kind, reviews, cost }) => [
    shorten(plain(name), 60),
    colors.dim(kind),
    count(reviews),
    cost === null ? '' : signed(-cost),
  ]);
  const hasCosts = themes.some(({ cost }) => cost !== null);
  return rows.length > 0 ? [table(['Theme', '', 'Reviews', hasCosts ? 'Cost' : ''], rows, 'llrr')] : [];
}

export function renderAnswer(answer: Answer): string {
  const { productId, query, about, slice, themes, change, sentences, matches } = answer;
  const why = change
    ? [
        `  A  ${labelOf({ ...change.before, productId })}: ${change.meanRating.a.toFixed(2)} ★`,
        `  B  ${labelOf({ ...slice, productId })}: ${change.meanRating.b.toFixed(2)} ★`,
        renderExplanation(change.explanation, 0),
      ]
    : [];
  return [
    `${colors.bold(plain(query))} ${colors.dim(labelOf({ ...slice, productId }))}`,
    ...why,
    `  ${tally(answer)}`,
    // A change's themes stand in its waterfall.
    ...(about === 'topic' || about === 'change' ? [] : renderThemes(themes)),
    ...sentences.map(renderQuotation),
    ...(about === 'topic' ? renderThemes(themes) : []),
    ...(matches.length > 0 ? ['', colors.dim('  Best matches'), ...matches.map(renderQuotation)] : []),
  ].join('\n');
}
