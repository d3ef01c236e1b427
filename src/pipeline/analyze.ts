import type { OperatorFunction } from 'rxjs';
import type { Analyzer } from '../language/analyzer.ts';
import { type Change, changeOf } from '../messages/change.ts';
import type { DeadLetter } from '../messages/dead-letter.ts';
import { causeOf } from '../messages/errors.ts';
import type { Analysis, Opinions } from '../messages/opinions.ts';
import { isReview, type Review } from '../messages/review.ts';
import type { Admitted } from './admit.ts';
import { deadLetter } from './dead-letter.ts';
import { mapInOrder } from './map-in-order.ts';

export interface Analyzed {
  changes: Change[];
  deadLetters: DeadLetter[];
  position: string;
}

/** The language stages: split sentences, tag aspects, judge sentiment. One change comes of each entry. */
export function analyzeEntries(analyzer: Analyzer): OperatorFunction<Admitted, Analyzed> {
  return mapInOrder(async ({ entries, deadLetters, position }) => {
    const outcomes = await analyzeApart(analyzer, entries.map((entry) => entry.submission).filter(isReview));
    const analyzed: Analyzed = { changes: [], deadLetters: [...deadLetters], position };
    let next = 0;
    for (const { submission, stamp, origin } of entries) {
      if (!isReview(submission)) {
        analyzed.changes.push(changeOf(submission, stamp));
        continue;
      }
      const outcome = outcomes[next++];
      if (typeof outcome === 'string') {
        const value = JSON.stringify(submission);
        analyzed.deadLetters.push(deadLetter('analyzer', { origin, value, stamp }, outcome));
      } else {
        analyzed.changes.push(Object.assign(opinionsOf(submission, outcome), { stamp }));
      }
    }
    return analyzed;
  });
}

export function opinionsOf(review: Review, analysis: Analysis): Opinions {
  // In Node 20, a spread that further fields follow gives every object a hidden class of its own.
  const opinions: Opinions = Object.assign({}, review, { type: 'opinions' as const }, analysis);
  if (review.language) opinions.languageGiven = true;
  return opinions;
}

const PROBE: Review = { type: 'review', productId: 'probe', id: 'probe', text: 'The lid is good.' };

/** Fails when the analyzer itself is broken, as opposed to one review that it cannot read. */
export async function probe(analyzer: Analyzer): Promise<void> {
  await analyzer.analyze([PROBE]);
}

/** Each review's analysis, or the cause of its failure, which leaves the others unharmed. */
export async function analyzeApart(analyzer: Analyzer, reviews: Review[]): Promise<(Analysis | string)[]> {
  if (reviews.length === 0) return [];
  try {
    return await analyzer.analyze(reviews);
  } catch (error) {
    await probe(analyzer);
    if (reviews.length === 1) return [`the analyzer failed on this review: ${causeOf(error)}`];
    const half = reviews.length >> 1;
    const first = await analyzeApart(analyzer, reviews.slice(0, half));
    return first.concat(await analyzeApart(analyzer, reviews.slice(half)));
  }
}
