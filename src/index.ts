import type { Observable } from 'rxjs';
import { requestGate } from './intake/ids.ts';
import type { Receipt } from './messages/api.ts';
import type { IncomingReview } from './messages/incoming.ts';
import type { Publication } from './messages/publication.ts';
import type { Submission } from './messages/review.ts';
import { type PoolOptions, withAnalyzer } from './pipeline/analyzer-pool.ts';
import type { Monitor } from './pipeline/monitor.ts';
import { loadRankerSettings, type RankerOptions } from './pipeline/settings.ts';
import { runToEnd } from './pipeline/topology.ts';
import { Queries } from './queries/queries.ts';
import { type ProductResult, productResults } from './queries/results.ts';
import { Client, type WatchOptions } from './server/client.ts';

export type { Alert } from './messages/alert.ts';
export type { Change } from './messages/change.ts';
export type { Comparison, Slice } from './messages/comparison.ts';
export type { DeadLetter } from './messages/dead-letter.ts';
export { InputError, NotFoundError, UsageError } from './messages/errors.ts';
export type { Explanation } from './messages/explanation.ts';
export type { Mention, Opinions, Quotation } from './messages/opinions.ts';
export type { RankedAspect, Ranking } from './messages/ranking.ts';
export type { Answer, Summary } from './messages/summary.ts';
export type { Theme, Themes } from './messages/themes.ts';
export type { Trend } from './messages/trend.ts';
export {
  judgeSentiment,
  type Mentions,
  type Passing,
  type Sentences,
  splitSentences,
  tagAspects,
} from './pipeline/language-operators.ts';
export { rankOpinions, tagReviews } from './pipeline/operators.ts';
export type { IncomingReview as Review, ProductResult, Publication, Queries };

export type AnalyzeOptions = PoolOptions & RankerOptions;

export interface Analysis {
  /** The most reviewed first. */
  products: ProductResult[];
  /** The reviews that could not be used, by their place in the input. */
  rejected: Receipt['rejected'];
  /** Answers, trends, slices, comparisons and the quotations behind a count. */
  queries: Queries;
}

const BATCH_SIZE = 256;

/** The whole pipeline over some reviews, as the `analyze` command runs it over a file. */
export async function analyze(
  reviews: Iterable<IncomingReview> | AsyncIterable<IncomingReview>,
  options: AnalyzeOptions = {},
): Promise<Analysis> {
  const rejected: Analysis['rejected'] = [];
  /** The place in the input of each review that was accepted. */
  const places: number[] = [];
  const monitor: Monitor = {
    rejected(letters) {
      for (const { stamp, cause } of letters)
        if (stamp) rejected.push({ index: places[stamp[2] - 1], cause });
    },
  };
  const store = await withAnalyzer(options, async (analyzer) =>
    runToEnd(accepted(reviews, rejected, places), analyzer, await loadRankerSettings(options), monitor),
  );
  rejected.sort((a, b) => a.index - b.index);
  const queries = new Queries(store);
  return { products: await productResults(queries), rejected, queries };
}

/** A server's current state, then its changes. It resumes by itself after a break. */
export function subscribe(
  url: string,
  options: WatchOptions & { token?: string } = {},
): Observable<Publication> {
  return new Client({ url, token: options.token }).watch(options);
}

async function* accepted(
  reviews: Iterable<IncomingReview> | AsyncIterable<IncomingReview>,
  rejected: Analysis['rejected'],
  places: number[],
): AsyncIterable<Submission[]> {
  const gate = requestGate();
  const batch: Submission[] = [];
  let index = 0;
  for await (const review of reviews) {
    const { submission, cause } = gate(review);
    if (submission) {
      batch.push(submission);
      places.push(index);
    } else rejected.push({ index, cause });
    if (++index % BATCH_SIZE === 0) yield batch.splice(0);
  }
  yield batch;
}
