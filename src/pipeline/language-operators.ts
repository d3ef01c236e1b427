/** The language stages one by one, for a program that puts a stage of its own between two. They run on its thread. */
import { concatMap, firstValueFrom, map, mergeAll, type OperatorFunction, of, pipe } from 'rxjs';
import { type AnalyzerOptions, resolveOptions } from '../language/analyzer-options.ts';
import type { SplitReview } from '../language/stages/split-sentences.ts';
import type { TaggedReview } from '../language/stages/tag-aspects.ts';
import { type Change, changeOf, type Stamp } from '../messages/change.ts';
import type { DeadLetter } from '../messages/dead-letter.ts';
import { causeOf } from '../messages/errors.ts';
import type { IncomingReview } from '../messages/incoming.ts';
import { isReview, type Review } from '../messages/review.ts';
import { admitReviews, inBatches } from './batches.ts';
import { deadLetter } from './dead-letter.ts';

type Stamped<Message> = Message & { stamp: Stamp };

/** Deletions and dead letters pass through every stage, in their place. */
export type Passing = Exclude<Change, { type: 'opinions' }> | DeadLetter;
export type Sentences = Stamped<SplitReview>;
export type Mentions = Stamped<TaggedReview>;

/** Reviews in; each with its `sentences` out. */
export function splitSentences(
  options: AnalyzerOptions = {},
): OperatorFunction<IncomingReview, Sentences | Passing> {
  return pipe(
    admitReviews(),
    concatMap(({ entries, deadLetters }): (Stamped<Review> | Passing)[] => [
      ...deadLetters,
      ...entries.map(({ submission, stamp }) =>
        isReview(submission)
          ? Object.assign(submission, { stamp })
          : (changeOf(submission, stamp) as Passing),
      ),
    ]),
    stage('review', async () =>
      (await import('../language/stages/split-sentences.ts')).splitSentences(await resolveOptions(options)),
    ),
  );
}

/** Sentences in; each review with its `mentions` out. */
export function tagAspects(
  options: AnalyzerOptions = {},
): OperatorFunction<Sentences | Passing, Mentions | Passing> {
  return stage('sentences', async () =>
    (await import('../language/stages/tag-aspects.ts')).tagAspects(await resolveOptions(options)),
  );
}

/** Mentions in; `opinions` out, as `tagReviews` gives them. */
export function judgeSentiment(): OperatorFunction<Mentions | Passing, Change | DeadLetter> {
  return stage('mentions', async () =>
    (await import('../language/stages/judge-sentiment.ts')).judgeSentiment(),
  );
}

/** Runs a stage over batches of the messages of one type. A review on which it fails becomes a dead letter. */
function stage<In extends Pick<Review, 'id'> & { type: string }, Out>(
  type: In['type'],
  load: () => Promise<OperatorFunction<readonly In[], Out[]>>,
): OperatorFunction<Stamped<In> | Passing, Stamped<Out> | Passing> {
  let loaded: ReturnType<typeof load> | undefined;
  const isOwn = (message: Stamped<In> | Passing): message is Stamped<In> => message.type === type;

  async function run(reviews: Stamped<In>[]): Promise<(Stamped<Out> | Passing)[]> {
    loaded ??= load();
    const operator = await loaded;
    try {
      // A stage keeps the fields that it does not know, the stamp among them.
      return (await firstValueFrom(operator(of(reviews)))) as Stamped<Out>[];
    } catch (error) {
      // One that fails on no review at all is itself broken.
      await firstValueFrom(operator(of([])));
      if (reviews.length > 1) return (await Promise.all(reviews.map((review) => run([review])))).flat();
      const record = { origin: `review ${reviews[0].id}`, value: JSON.stringify(reviews[0]) };
      return [deadLetter('analyzer', record, `the analyzer failed on this review: ${causeOf(error)}`)];
    }
  }

  return pipe(
    inBatches(),
    concatMap(async (batch) => ({ batch, results: await run(batch.filter(isOwn)) })),
    map(({ batch, results }) => {
      let next = 0;
      return batch.map((message) => (isOwn(message) ? results[next++] : message));
    }),
    mergeAll(),
  );
}
