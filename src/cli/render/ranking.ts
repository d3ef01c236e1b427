import { describeUnread } from '../../messages/languages.ts';
import type { Ranking } from '../../messages/ranking.ts';
import { isTrouble, type Themes } from '../../messages/themes.ts';
import { count, percent, plural } from '../../messages/wording.ts';
import { colors, plain } from '../terminal.ts';
import { bar, NO_OPINIONS, padEnd, shorten, signed, table } from './layout.ts';
import { renderTroubles } from './themes.ts';

const BAR_WIDTH = 14;
const THEMES_PER_ASPECT = 2;

export const RANKING_LEGEND = colors.dim(
  [
    "Importance: the aspect's share of what moves the rating.  Impact: the stars it adds or takes away.",
    'Gain: the stars associated with its complaints.  ?: too few reviews to be sure of its place.',
  ].join('\n'),
);

/** With `themes`, it opens with what to fix first, and each aspect has its leading problems under it. */
export function renderRanking(ranking: Ranking, top = 10, themes?: Themes): string {
  const opening = [headingOf(ranking), ...(themes?.themes.length ? [renderTroubles(themes, top)] : [])].join(
    '\n\n',
  );
  const shown = ranking.aspects.slice(0, top);
  if (shown.length === 0) return `${opening}\n\n${NO_OPINIONS}`;
  const largest = Math.max(...shown.map(({ importance }) => importance)) || 1;
  const rows = shown.map((aspect, index) => [
    String(index + 1),
    shorten(plain(aspect.id), 22) + (aspect.evidence === 'thin' ? colors.dim(' ?') : ''),
    `${colors.cyan(bar(aspect.importance / largest, BAR_WIDTH))} ${percent(aspect.importance).padStart(4)}`,
    signed(aspect.impact),
    signed(aspect.gain),
    count(aspect.positive),
    count(aspect.negative),
  ]);
  const header = ['#', 'Aspect', 'Importance', 'Impact', 'Gain', 'Praise', 'Complaints'];
  const [titles, ...lines] = table(header, rows, 'rllrrrr').split('\n');
  const body = lines.flatMap((line, index) => {
    const own = themes?.themes.filter((theme) => isTrouble(theme) && theme.aspect === shown[index].id) ?? [];
    const named = own
      .slice(0, THEMES_PER_ASPECT)
      .map(({ name, reviews }) => `${shorten(plain(name), 44)} (${count(reviews)})`);
    return named.length > 0 ? [line, colors.dim(`        ${named.join(' · ')}`)] : [line];
  });
  return `${opening}\n\n${[titles, ...body].join('\n')}`;
}

/** A ranking in one line, for a stream of them. */
export function renderRankingLine({
  productId,
  reviews,
  foreignReviews,
  meanRating,
  aspects,
}: Ranking): string {
  const name = colors.bold(padEnd(shorten(plain(productId), 24), 24));
  if (reviews === 0) return `${name} has no reviews now`;
  const leading = aspects
    .slice(0, 4)
    .map(({ id, importance }) => `${plain(id)} ${colors.dim(percent(importance))}`);
  if (foreignReviews > 0) leading.push(colors.dim(`(${describeUnread(count(foreignReviews))})`));
  const stars = meanRating === null ? '' : `★ ${meanRating.toFixed(2)}`;
  return `${name} ${plural(reviews, 'review').padStart(14)}  ${stars.padEnd(6)}  ${leading.join('  ')}`;
}

export function countsOf({ reviews, foreignReviews }: Ranking): string {
  return plural(reviews, 'review') + (foreignReviews > 0 ? `, ${describeUnread(count(foreignReviews))}` : '');
}

function headingOf(ranking: Ranking): string {
  const { productId, productName = productId, meanRating, ratingScale, window } = ranking;
  const facts = [
    productName !== productId && plain(productId),
    countsOf(ranking),
    window &&
      `${count(window.reviews)} ranked, from ${window.from.slice(0, 10)} to ${window.to.slice(0, 10)}`,
    meanRating === null ? 'no ratings' : `★ ${meanRating.toFixed(2)} of ${ratingScale.max}`,
  ];
  return `${colors.bold(shorten(plain(productName), 100))}\n${colors.dim(facts.filter(Boolean).join(' · '))}`;
}
