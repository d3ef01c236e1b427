/** An alert in words, the same in the terminal, the dashboard and Slack. */

import type { Alert } from './alert.ts';
import { isSilence } from './silence.ts';
import { withoutTags } from './tags.ts';
import { count, dateOf, percent, plural } from './wording.ts';

const LONGEST_SUBJECT = 80;

const REASONS: Record<NonNullable<Alert['reason']>, string> = {
  lapsed: 'It lapsed after four weeks, with too few later reviews to show that it ended.',
  'reviews-removed': 'Withdrawn: the reviews behind it were deleted or edited.',
  outweighed: 'Withdrawn: other reviews have come or gone since, and it no longer stands out.',
  merged: 'Withdrawn: it turned out to be part of another alert.',
  regrouped: 'Withdrawn: a change of the taxonomy has regrouped or left out its aspect.',
};

/** What happened, in a line. */
export function headlineOf(alert: Alert): string {
  const { kind, aspect, position, rating, observed, expected } = alert;
  if (kind === 'new-complaint') return `New complaint: ${subjectOf(alert)}`;
  if (kind === 'complaints-rising') return `Complaints rising: ${subjectOf(alert)}`;
  if (kind === 'rating-drop')
    return `Rating fell from ${rating?.before.toFixed(2)} to ${rating?.during.toFixed(2)}`;
  if (isSilence(alert)) return 'Reviews have stopped coming';
  if (kind === 'volume-change') return `Far ${observed > expected ? 'more' : 'fewer'} reviews than usual`;
  const before = position?.before ? ` from #${position.before}` : '';
  return `Ranking change: ${aspect} rose${before} to #${position?.after}`;
}

/** Whether its count is that of an aspect's own page, on its days. */
export function countsAspect({ signs }: Alert): boolean {
  return !signs || 'aspect' in signs[0];
}

function subjectOf(alert: Alert): string {
  const { aspect, theme, quotes } = alert;
  if (countsAspect(alert)) return aspect;
  if (theme) return theme.name;
  const words = [...withoutTags(quotes[0]?.text ?? '')];
  if (words.length === 0) return aspect === 'general' ? 'a trouble that reviews had in common' : aspect;
  return `“${words.slice(0, LONGEST_SUBJECT).join('')}${words.length > LONGEST_SUBJECT ? '…' : ''}”`;
}

/** The sentences behind the headline. */
export function factsOf(alert: Alert, formatDay = dateOf): string[] {
  const [first, last] = [alert.from, alert.to].map((time) => formatDay(time));
  const when = first === last ? `on ${first}` : `from ${first} to ${last}`;
  const { status, reason, observed, reviews, theme, relatedAspects, concentratedIn = [] } = alert;
  if (status === 'retracted') {
    const why = reason ? REASONS[reason] : 'Withdrawn: its reviews have changed.';
    return [why, `It had counted ${count(observed)} of ${count(reviews)} reviews ${when}.`];
  }
  const isNamed = alert.signs?.[0].test === 'theme';
  return [
    countOf(alert, when),
    theme && !isNamed ? `Their theme is “${theme.name}”.` : '',
    costOf(alert),
    ...concentratedIn.map((each) => placeOf(alert, each)),
    relatedAspects ? `They also name ${relatedAspects.join(', ')}.` : '',
    reason ? REASONS[reason] : '',
  ].filter((fact) => fact !== '');
}

/** An alert that lapsed was not seen to be resolved. */
export function statusOf({ status, reason }: Alert): Alert['status'] | 'lapsed' {
  return reason === 'lapsed' ? reason : status;
}

/** What a person has done about it, if anything. */
export function handlingOf({ muted, acknowledgedAt }: Alert, formatDay = dateOf): string | undefined {
  if (muted) return muted.until ? `Muted until ${formatDay(muted.until)}` : 'Muted';
  return acknowledgedAt && 'Acknowledged';
}

export function needsAttention(alert: Alert): boolean {
  return alert.status === 'open' && !handlingOf(alert);
}

function countOf({ kind, observed, expected, reviews }: Alert, when: string): string {
  const verb =
    kind === 'ranking-change'
      ? 'gave an opinion on it'
      : kind === 'rating-drop'
        ? 'rated it below its earlier mean'
        : 'complained';
  const seen =
    kind === 'volume-change'
      ? `${plural(observed, 'review')} came`
      : `${count(observed)} of ${count(reviews)} reviews ${verb}`;
  return `${seen} ${when}, against ${count(expected)} expected.`;
}

function costOf({ kind, rating, cost = 0 }: Alert): string {
  if (!rating) return '';
  if (kind === 'rating-drop') return `The fall is ${cost.toFixed(2)} stars.`;
  const means = `The mean rating of those days is ${rating.during.toFixed(2)}, against ${rating.before.toFixed(2)} before`;
  // This is not a theme's cost, which is of all its reviews in all the product's days.
  return kind === 'volume-change' || cost < 0.005
    ? `${means}.`
    : `${means}: the extra complaints move it by −${cost.toFixed(2)}.`;
}

function placeOf(
  { kind, observed, expected }: Alert,
  { label, value, share, usualShare }: NonNullable<Alert['concentratedIn']>[number],
): string {
  const [own, usual] = [share, usualShare].map(percent);
  return kind === 'volume-change' && observed < expected
    ? `Missing mostly from ${label} ${value}, which had ${own} of the reviews and now has ${usual}.`
    : `Concentrated in ${label} ${value}: ${own} of them, against ${usual} of other reviews.`;
}
