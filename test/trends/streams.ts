import { resolve } from '../../src/interpret/resolved.ts';
import { spansOver, trendOf } from '../../src/trends/series.ts';
import { Timeline } from '../../src/trends/timeline.ts';

/** Day 0 of these streams is Monday 5 January 2026. */
export const noon = (day) => Date.parse('2026-01-05T12:00:00Z') + day * 86_400_000;
export const timeOn = (day) => new Date(noon(day)).toISOString().replace('.000Z', 'Z');

const POLARITIES = { '+': 'positive', '-': 'negative', '=': 'neutral' };
let serial = 0;

/** A review of one sentence. `said` lists its mentions, as in `+screen -lid =box`. */
export function review(day, said, fields = {}) {
  const text = fields.text ?? `Review ${++serial} says ${said}`;
  const mentions = said
    .split(' ')
    .filter(Boolean)
    .map((word) => ({
      aspect: word.slice(1),
      term: word.slice(1),
      kind: word.slice(1) === 'general' ? 'general' : 'aspect',
      field: 'text',
      from: 0,
      to: 1,
      polarity: POLARITIES[word[0]],
      confidence: 1,
      sentence: 0,
    }));
  return resolve({
    type: 'opinions',
    productId: 'kettle',
    id: `r${++serial}`,
    createdAt: timeOn(day),
    text,
    verdict: 'neutral',
    sentences: [{ field: 'text', from: 0, to: text.length }],
    mentions,
    ...fields,
  });
}

/** `perDay` reviews on each day from `first` to `last`. */
export function daily(first, last, perDay, said, fields = {}) {
  return Array.from({ length: (last - first + 1) * perDay }, (_, index) =>
    review(first + Math.floor(index / perDay), said, fields),
  );
}

/** Ten reviews a day, of which one complains of the lid. */
export function calm(first, last) {
  return [
    ...daily(first, last, 4, '+speed'),
    ...daily(first, last, 3, '+look'),
    ...daily(first, last, 2, '+price'),
    ...daily(first, last, 1, '-lid'),
  ];
}

export function timelineOf(reviews) {
  const timeline = new Timeline();
  for (const each of reviews) timeline.add(each);
  return timeline;
}

/** Every period that has a review, oldest first. */
export const trendsOf = (timeline, period, wanted) =>
  spansOver(period, timeline.volume.days).map((span) => trendOf(timeline, period, span, wanted));
