/** One incident is one alert, whichever tests it trips. */
import type { Resolved } from '../interpret/resolved.ts';
import { compareNames } from '../messages/names.ts';
import type { Steps } from '../ranking/steps.ts';
import { wordsOf } from '../summaries/words.ts';
import type { DaySpan } from '../trends/calendar.ts';
import { findAspectSurges } from './aspect-surges.ts';
import { countedIn } from './counted.ts';
import { type History, shortfallOf } from './history.ts';
import { findRatingDrops } from './rating-drops.ts';
import { shareOf, surpriseOf } from './shares.ts';
import { isSpecific } from './signs.ts';
import { type Finding, LONGEST_WINDOW, LULL_DAYS, MIN_BASELINE_REVIEWS, openingOf } from './surges.ts';
import { findThemeSurges } from './theme-surges.ts';
import { findVolumeChanges } from './volume-changes.ts';

/** A surge is part of a stronger one if this much of its excess is in the same reviews. */
const SHARED_EXCESS = 0.5;
/** A trouble stands for a fall of the rating, or a rise of volume, if it makes up this much of it. */
const CAUSE = 1 / 3;
/** An aspect says more plainly than a centre which reviews are counted, so it leads unless it is clearly the weaker. */
const THEME_WEIGHT = 0.8;

/** The finding that gives its figures, then the others. */
export type Incident = [Finding, ...Finding[]];

export function* findIncidents(history: History): Steps<Incident[]> {
  if (history.volume.total <= MIN_BASELINE_REVIEWS) return [];
  const specific = [...(yield* findAspectSurges(history)), ...(yield* findThemeSurges(history))];
  const general = [...(yield* findRatingDrops(history)), ...(yield* findVolumeChanges(history))];
  let incidents = yield* foldAlike(history, specific);
  for (const finding of general) {
    incidents = withGeneral(history, incidents, finding);
    yield;
  }
  return incidents;
}

/** Findings with one key count the same reviews. */
export function keyOf({ sign, first }: Finding): string {
  return `${first} ${Object.values(sign).join(' ')}`;
}

function strongestFirst(findings: Finding[]): Finding[] {
  const strengthOf = ({ sign, sample, baseline }: Finding) =>
    surpriseOf(sample, baseline) * (sign.test === 'theme' ? THEME_WEIGHT : 1);
  return findings
    .map((finding) => ({ finding, strength: strengthOf(finding) }))
    .sort((a, b) => b.strength - a.strength || compareNames(keyOf(a.finding), keyOf(b.finding)))
    .map(({ finding }) => finding);
}

/** Whether they overlap, and began within so many days of each other. */
function coincide(a: DaySpan, b: DaySpan, days: number): boolean {
  return Math.abs(a.first - b.first) <= days && a.first <= b.last && b.first <= a.last;
}

/** The share of a finding's count that is more than usual. */
export function excessShareOf({ sample, baseline }: Finding): number {
  return Math.max(0, 1 - (shareOf(baseline) * sample.reviews) / sample.count);
}

/** "The login asks for my password again and again" is one trouble, though it names two aspects. */
function* foldAlike(history: History, findings: Finding[]): Steps<Incident[]> {
  const incidents: Incident[] = [];
  // The findings so far that begin in or next to each step of the longest window.
  const placed = new Map<number, (Opening & { incident: Incident })[]>();
  for (const finding of strongestFirst(findings)) {
    const span = openingOf(finding);
    const reviews = history.memo.recall(
      `opening ${keyOf(finding)}`,
      span,
      () => new Set(countedIn(history, finding.sign, span)),
    );
    const own = { finding, reviews };
    const step = Math.floor(finding.first / LONGEST_WINDOW);
    const whole = placed
      .get(step)
      ?.find(
        (other) =>
          coincide(finding, other.finding, LONGEST_WINDOW) && (isPartOf(own, other) || isPartOf(other, own)),
      );
    const incident: Incident = whole?.incident ?? [finding];
    if (whole) incident.push(finding);
    else incidents.push(incident);
    for (const near of [step - 1, step, step + 1]) {
      if (!placed.has(near)) placed.set(near, []);
      placed.get(near)?.push({ ...own, incident });
    }
    yield;
  }
  // Otherwise the status would change whenever an ended finding and an open one traded places by strength.
  return incidents.map((incident) => incident.sort((a, b) => Number(b.open) - Number(a.open)));
}

/** A finding, and the reviews of its first weeks. */
interface Opening {
  finding: Finding;
  reviews: Set<Resolved>;
}

/** What share of one opening's reviews are in another. It holds for as long as both have the same reviews. */
const shares = new WeakMap<Opening['reviews'], WeakMap<Opening['reviews'], number>>();

function isPartOf(part: Opening, whole: Opening): boolean {
  const known = shares.get(part.reviews) ?? new WeakMap<Opening['reviews'], number>();
  if (!known.has(whole.reviews)) {
    const namesWhole = namingTest(part.finding, whole.finding);
    const shared = [...part.reviews].filter((review) => whole.reviews.has(review) || namesWhole(review));
    shares.set(part.reviews, known.set(whole.reviews, shared.length / part.reviews.size));
  }
  return (known.get(whole.reviews) ?? 0) >= SHARED_EXCESS * excessShareOf(part.finding);
}

/** Whether a review's term for the part holds the whole's name, as "login screen" does. It reads each term once. */
function namingTest({ sign: part }: Finding, { sign: whole }: Finding): (review: Resolved) => boolean {
  if (!('aspect' in part && 'aspect' in whole)) return () => false;
  const stemsOf = (text: string) =>
    ` ${wordsOf(text)
      .map(({ stem }) => stem)
      .join(' ')} `;
  const name = stemsOf(whole.aspect);
  const known = new Map<string, boolean>();
  return ({ mentions }) =>
    mentions.some(({ aspect, term }) => {
      if (aspect !== part.aspect) return false;
      const holds = known.get(term) ?? stemsOf(term).includes(name);
      known.set(term, holds);
      return holds;
    });
}

/**
 * Adds a fall of the rating or a change of volume to the incident that causes it, or else lets it lead. Complaints
 * of every kind rise when a rating falls, so those that are only a small part of the fall go with it.
 */
function withGeneral(history: History, incidents: Incident[], general: Finding): Incident[] {
  const parts = incidents
    .filter(([leader]) => coincide(general, leader, LULL_DAYS))
    .map((incident) => ({ incident, part: partOf(history, general, incident) }))
    .sort((a, b) => b.part - a.part);
  const cause = parts[0]?.part >= CAUSE ? parts[0].incident : undefined;
  const minor = parts.flatMap(({ incident, part }) =>
    part < CAUSE && general.sign.test === 'rating' ? [incident] : [],
  );
  const joined: Incident = cause ? [...cause, general, ...minor.flat()] : [general, ...minor.flat()];
  return [...incidents.filter((incident) => incident !== cause && !minor.includes(incident)), joined];
}

/** How much of a general finding's excess lies in an incident's excess reviews. */
function partOf(history: History, general: Finding, incident: Incident): number {
  const [leader] = incident;
  const { sign, baseline } = general;
  if (sign.test === 'volume' && incident.some((finding) => finding.sign.test === 'rating')) return 1;
  if (!isSpecific(leader.sign) || (sign.test === 'volume' && !sign.rising)) return 0;
  const span = openingOf(general);
  const usual = baseline.count / baseline.reviews;
  const excessOf = (reviews: Resolved[]) =>
    sign.test === 'volume'
      ? reviews.length
      : reviews.reduce((sum, review) => sum + (shortfallOf(review) ?? usual) - usual, 0);
  const { own, all } = history.memo.recall(`${keyOf(leader)} in ${keyOf(general)}`, span, () => ({
    own: excessOf(countedIn(history, leader.sign, span)),
    all: excessOf(history.reviewsIn(span)),
  }));
  const expected = sign.test === 'volume' ? usual * (span.last - span.first + 1) : 0;
  return (own * excessShareOf(leader)) / (all - expected);
}
