import type { Comparison, Difference, Slice } from '../../messages/comparison.ts';
import { describeWhere } from '../../messages/where.ts';
import { percent, plural } from '../../messages/wording.ts';
import { colors, plain } from '../terminal.ts';
import { renderExplanation } from './explanation.ts';
import { NO_OPINIONS, shorten, signed, table } from './layout.ts';
import { countsOf } from './ranking.ts';

export const COMPARISON_LEGEND = colors.dim(
  [
    'Each pair is A, then B.  *: the difference is beyond noise.',
    'Praise and complaints are shares of the reviews. Impact is in stars.',
  ].join('\n'),
);

export function labelOf({ productId, category, source, version, from, to, where }: Slice): string {
  const parts = [
    productId ?? `the rest of ${category}`,
    source && `source ${source}`,
    version && `version ${version}`,
    ...describeWhere(where),
    from && from === to
      ? `in ${from}`
      : [from && `from ${from.slice(0, 10)}`, to && `to ${to.slice(0, 10)}`].filter(Boolean).join(' '),
  ];
  return plain(parts.filter(Boolean).join(', '));
}

/** The leading themes and aspects, and any other that differs. */
export function renderComparison(
  { a, b, ratingScale, overlap, meanRating, explanation, aspects, themes }: Comparison,
  top: number,
): string {
  const heading = [a, b].map(
    ({ slice, ranking }, side) =>
      `${'AB'[side]}  ${colors.bold(labelOf(slice))}  ${colors.dim(countsOf(ranking))}`,
  );
  if (overlap > 0) heading.push(colors.yellow(`The sides overlap in ${plural(overlap, 'review')}.`));
  if (meanRating) {
    const verdict = meanRating.beyondNoise ? 'beyond noise' : 'within noise';
    heading.push(
      `★  ${meanRating.a.toFixed(2)} against ${meanRating.b.toFixed(2)} of ${ratingScale.max}: ${verdict}`,
    );
  }
  const share = (value: number) => percent(value).padStart(4);
  const stars = (value: number) => (Math.abs(value) < 0.005 ? ' ' : '') + signed(value);
  const rows = aspects
    .filter(
      ({ id: _id, ...measures }, place) =>
        place < top || Object.values(measures).some((each) => each.beyondNoise),
    )
    .map(({ id, importance, impact, praiseShare, complaintShare }) => [
      shorten(plain(id), 22),
      pair(importance, share),
      pair(impact, stars),
      pair(praiseShare, share),
      pair(complaintShare, share),
    ]);
  const header = ['Aspect', 'Importance  ', 'Impact  ', 'Praise  ', 'Complaints  '];
  const body = rows.length > 0 ? table(header, rows, 'lrrrr') : NO_OPINIONS;
  const troubles = themes
    .filter((theme, place) => place < top || theme.share.beyondNoise)
    .map((theme) => [shorten(plain(theme.name), 60), pair(theme.share, share)]);
  const problems = troubles.length > 0 ? [table(['Problem or request', 'Reviews  '], troubles, 'lr')] : [];
  const why = explanation ? [renderExplanation(explanation)] : [];
  return [heading.join('\n'), ...why, ...problems, body].join('\n\n');
}

function pair({ a, b, beyondNoise }: Difference, show: (value: number) => string): string {
  return `  ${show(a)} ${show(b)} ${beyondNoise ? colors.bold(colors.yellow('*')) : ' '}`;
}
