import { type Resolved, stanceOn } from '../interpret/resolved.ts';
import type { Alert } from '../messages/alert.ts';
import { compareNames } from '../messages/names.ts';
import { wordsOf } from '../summaries/words.ts';
import type { DaySpan } from './calendar.ts';
import { findPromotion } from './leaders.ts';
import { type Sample, shareOf, surpriseOf } from './shares.ts';
import { LONGEST_WINDOW, LULL_DAYS, MIN_BASELINE_REVIEWS, type Surge, SurgeFinder } from './surges.ts';
import type { Timeline } from './timeline.ts';

/** The fewest reviews that make a surge of complaints, and of opinions. */
const MIN_COUNT = { complaints: 5, opinions: 20 };
/** A surge is part of a stronger one if this much of its excess is in the same reviews. */
const SHARED_EXCESS = 2 / 3;
/** The scan of all but the newest one or two of these stretches is kept between refreshes. */
const STRETCH_DAYS = 14;

type Series = keyof typeof MIN_COUNT;

export interface Incident extends Surge {
  aspect: string;
  series: Series;
  sample: Sample;
  related: string[];
  position?: Alert['position'];
}

/** Surges of complaints, and of opinions that bring an aspect to the fore; each incident once. */
export function findIncidents(timeline: Timeline): Incident[] {
  timeline.memo.renew();
  if (timeline.volume.total < MIN_BASELINE_REVIEWS + MIN_COUNT.complaints) return [];
  const complaints = surgesOf(timeline, 'complaints');
  const promotions = surgesOf(timeline, 'opinions').flatMap((surge) => {
    const { first, last } = openingOf(surge);
    const told = complaints.some(
      (other) => other.aspect === surge.aspect && other.first <= last && other.last >= first,
    );
    const position = told ? undefined : findPromotion(timeline, surge.aspect, surge);
    return position ? { ...surge, position } : [];
  });
  return foldRelated(timeline, [...complaints, ...promotions]);
}

/** An incident's first weeks say what it is about, and bound the work on one that lasts for years. */
export function openingOf({ first, last }: DaySpan): DaySpan {
  return { first, last: Math.min(last, first + LONGEST_WINDOW - 1) };
}

/** The reviews that an incident counts on the given days. */
export function countedIn(timeline: Timeline, { aspect, series }: Incident, span: DaySpan): Resolved[] {
  return timeline.volume
    .daysIn(span)
    .flatMap((day) => judgesOn(timeline, day).get(aspect) ?? [])
    .filter((review) => isCounted(review, aspect, series));
}

/** A day's reviews by the aspects that they judge, so that many incidents share one reading of them. */
function judgesOn(timeline: Timeline, day: number): Map<string, Resolved[]> {
  const span = { first: day, last: day };
  return timeline.memo.recall('judges', span, () => {
    const judges = new Map<string, Resolved[]>();
    for (const review of timeline.reviewsIn(span)) {
      for (const { aspect, polarity } of review.mentions) {
        if (polarity === 'neutral') continue;
        const reviews = judges.get(aspect);
        if (!reviews) judges.set(aspect, [review]);
        else if (reviews.at(-1) !== review) reviews.push(review);
      }
    }
    return judges;
  });
}

function isCounted(review: Resolved, aspect: string, series: Series): boolean {
  const stance = stanceOn(review, aspect);
  return series === 'complaints' ? stance < 0 : stance !== 0;
}

export function expectedOf({ baseline, sample }: Incident): number {
  return shareOf(baseline) * sample.reviews;
}

function surgesOf(timeline: Timeline, series: Series): Incident[] {
  const { aspects, volume, memo } = timeline;
  const minCount = MIN_COUNT[series];
  const scan = (span: DaySpan, before?: ReadonlyMap<string, Incident[]>) => {
    const found = new Map<string, Incident[]>();
    for (const [aspect, { [series]: counts }] of aspects) {
      if (counts.total < minCount) continue;
      const earlier = before?.get(aspect);
      if (!earlier && counts.newest < span.first) continue;
      const momentsOn = (day: number) =>
        momentsOf(timeline, day, (review) => isCounted(review, aspect, series));
      const finder = new SurgeFinder({ counts, volume, minCount, momentsOn });
      const surges = finder.scan(span, earlier);
      const sampled = (surge: Surge) => ({
        ...surge,
        aspect,
        series,
        sample: finder.sample(surge.first, surge.last),
        related: [],
      });
      if (surges.length > 0) found.set(aspect, surges.map(sampled));
    }
    return found;
  };
  const past = { first: -Infinity, last: (Math.floor(volume.newest / STRETCH_DAYS) - 1) * STRETCH_DAYS };
  const settled = memo.recall(series, past, () => scan(past));
  return [...scan({ first: past.last + 1, last: volume.newest }, settled).values()].flat();
}

/** Reviews of the same time come as one, since they have no order. */
function momentsOf(timeline: Timeline, day: number, counts: (review: Resolved) => boolean): Sample[] {
  const span = { first: day, last: day };
  const inOrder = timeline.memo.recall('in order', span, () =>
    timeline
      .reviewsIn(span)
      .map((review) => ({ review, time: review.time ?? 0 }))
      .sort((a, b) => a.time - b.time),
  );
  const moments: Sample[] = [];
  let count = 0;
  for (const [place, { review, time }] of inOrder.entries()) {
    if (counts(review)) count++;
    const grew = count > (moments.at(-1)?.count ?? 0);
    if (grew && inOrder[place + 1]?.time !== time) moments.push({ count, reviews: place + 1 });
  }
  return moments;
}

/** "The login asks for my password again and again" is one trouble, though it names two aspects. */
function foldRelated(timeline: Timeline, incidents: Incident[]): Incident[] {
  const strongestFirst = incidents
    .map((incident) => ({ incident, surprise: surpriseOf(incident.sample, incident.baseline) }))
    .sort((a, b) => b.surprise - a.surprise || compareNames(a.incident.aspect, b.incident.aspect));
  const leading: Incident[] = [];
  for (const { incident } of strongestFirst) {
    const whole = leading.find((other) => isPartOf(timeline, incident, other));
    if (whole) whole.related.push(incident.aspect);
    else leading.push(incident);
  }
  return leading;
}

function isPartOf(timeline: Timeline, part: Incident, whole: Incident): boolean {
  if (Math.abs(part.first - whole.first) > LULL_DAYS || part.aspect === whole.aspect) return false;
  const opening = openingOf(part);
  const both = { first: Math.max(part.first, whole.first), last: Math.min(opening.last, whole.last) };
  const pair = JSON.stringify([part.series, part.aspect, whole.series, whole.aspect]);
  const shared = timeline.memo.recall(pair, both, () => {
    const reviews = countedIn(timeline, part, both);
    const namesWhole = namingTest(whole.aspect);
    return reviews.filter(
      (review) =>
        isCounted(review, whole.aspect, whole.series) ||
        review.mentions.some(({ aspect, term }) => aspect === part.aspect && namesWhole(term)),
    ).length;
  });
  const counted = timeline.aspects.get(part.aspect)?.[part.series].between(opening.first, opening.last) ?? 0;
  const excess = counted * (1 - expectedOf(part) / part.sample.count);
  return shared >= SHARED_EXCESS * excess;
}

/** Whether a term holds the name of an aspect, as "login screen" does. It reads each term once. */
function namingTest(aspect: string): (term: string) => boolean {
  const stemsOf = (text: string) =>
    ` ${wordsOf(text)
      .map(({ stem }) => stem)
      .join(' ')} `;
  const name = stemsOf(aspect);
  const known = new Map<string, boolean>();
  return (term) => {
    const holds = known.get(term) ?? stemsOf(term).includes(name);
    known.set(term, holds);
    return holds;
  };
}
