/** Which reviews a sign counts, and when two signs are of one trouble. */
import { type Resolved, stanceOn } from '../interpret/resolved.ts';
import { type Clause, clausesOf } from '../language/themes/clause.ts';
import type { Alert, Sign } from '../messages/alert.ts';
import { SIGN } from '../messages/opinions.ts';
import { Directions, unpackVector } from '../themes/directions.ts';
import { DAY_MS, type DaySpan } from '../trends/calendar.ts';
import { shortfallOf } from './history.ts';

/** The cosine at which a clause is of a burst's trouble, and that at which two bursts are of one. */
export const WITHIN = 0.7;
const ALIKE = 0.7;

export function troublesOf(review: Resolved): Clause[] {
  return clausesOf(review).filter(({ kind }) => kind !== 'praise');
}

/** Gives the sentences for which a review is counted, which may be none, or `undefined` if it is not counted. */
export function matcherOf(sign: Sign): (review: Resolved) => number[] | undefined {
  const all = ({ sentences }: Resolved) => [...sentences.keys()];
  if (sign.test === 'volume') return all;
  if (sign.test === 'rating')
    return (review) => (1 - (shortfallOf(review) ?? 0) < sign.below ? all(review) : undefined);
  if (sign.test === 'theme') {
    const centre = new Directions([unpackVector(sign.centre)]);
    return (review) => {
      const near = troublesOf(review).filter(({ vector }) => centre.cosines(vector)[0] >= WITHIN);
      return near.length > 0 ? near.map(({ sentence }) => sentence) : undefined;
    };
  }
  return (review) => {
    const stance = stanceOn(review, sign.aspect);
    if (stance === 0 || (stance > 0 && sign.test === 'complaints')) return undefined;
    return review.mentions.flatMap(({ aspect, kind, polarity, sentence }) =>
      aspect === sign.aspect && kind !== 'general' && SIGN[polarity] === stance ? sentence : [],
    );
  };
}

export function areAlike(a: Sign, b: Sign): boolean {
  if ('aspect' in a && 'aspect' in b) return a.aspect === b.aspect;
  if (a.test === 'volume' && b.test === 'volume') return a.rising === b.rising;
  if (a.test !== 'theme' || b.test !== 'theme') return a.test === b.test;
  return new Directions([unpackVector(a.centre)]).cosines(unpackVector(b.centre))[0] >= ALIKE;
}

/** It is about something that reviews say, and not about the product as a whole. */
export function isSpecific({ test }: Sign): boolean {
  return test !== 'rating' && test !== 'volume';
}

export function daysOf({ from, to }: Alert): DaySpan {
  return { first: Math.floor(Date.parse(from) / DAY_MS), last: Math.floor(Date.parse(to) / DAY_MS) };
}

/** Whether a review is one of those that an alert counts. */
export function countedBy(alert: Alert): (review: Resolved) => boolean {
  const [from, to] = [Date.parse(alert.from), Date.parse(alert.to)];
  const matches = matcherOf(signsOf(alert)[0]);
  return (review) =>
    review.time !== undefined && review.time >= from && review.time <= to && !!matches(review);
}

/** An alert from an earlier release names only aspects. */
export function signsOf({ signs, kind, aspect, relatedAspects = [] }: Alert): Sign[] {
  const test = kind === 'ranking-change' ? 'opinions' : 'complaints';
  return signs ?? [aspect, ...relatedAspects].map((each) => ({ test, aspect: each }));
}
