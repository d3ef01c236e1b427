import { isDeepStrictEqual } from 'node:util';
import {
  type Change,
  changeOf,
  isOfReview,
  type Stamp,
  type StampedOpinions,
  stampOf,
  type Version,
  versionOf,
  WHOLE_PRODUCT,
  withoutDatesFarAhead,
} from '../messages/change.ts';
import { plainWords } from '../messages/content-id.ts';
import { isReview, type Review, type Submission, TEXT_FIELDS } from '../messages/review.ts';
import { reviewsOf } from '../store/layout.ts';
import { MemoryStore } from '../store/memory.ts';
import { ScratchStore } from '../store/scratch.ts';
import type { Store } from '../store/store.ts';
import { compareArrivals, versionName } from './arrival.ts';
import { Ledger } from './ledger.ts';
import { ProductChanges } from './product-changes.ts';
import { ambiguityOf, Replay, type Standing, type Step } from './replay.ts';

/** A deletion or a change to a whole product is `changed`, unless there was nothing to delete. */
export type Outcome =
  | { effect: 'added' | 'changed' | 'unchanged'; cause?: never; isAmbiguous?: never }
  | { effect: 'skipped'; cause: string; isAmbiguous?: true };

/** A review that counts, or one that was deleted singly. The key of a deleted one may be unknown. */
export type Held = Pick<Review, 'id' | 'source'> &
  ({ review: StampedOpinions; deleted?: never } | { deleted: { contentKey?: string }; review?: never });

/** Past any log's offsets, so that what is added here arrives after what a log accepted in the same millisecond. */
const FIRST_OFFSET = 2 ** 48;

/** Says what submissions would do, by running the ledger on a scratch copy of a store. Nothing is stored. */
export class Forecast {
  readonly #store: ScratchStore;
  readonly #ledger: Ledger;
  readonly #now: number;
  readonly #steps = new Map<string, Step | undefined>();
  #offset = FIRST_OFFSET;

  constructor(store: Pick<Store, 'partitionOf'> = new MemoryStore(), now = Date.now()) {
    this.#store = new ScratchStore(store);
    this.#ledger = new Ledger(this.#store, {
      observe: (version, step) => this.#steps.set(versionName(version), step),
    });
    this.#now = now;
  }

  /** The outcome of each, were they sent after all that has been added so far. One call at a time. */
  async add(submissions: readonly Submission[]): Promise<Outcome[]> {
    const changes = submissions.map((submission) => this.#changeOf(submission));
    this.#steps.clear();
    await this.#settle(changes.map(versionOf));
    return changes.map((change): Outcome => {
      if (!isOfReview(change)) return { effect: 'changed' };
      if (!this.#steps.has(versionName(change)))
        return { effect: 'skipped', cause: 'its import has been undone' };
      return outcomeOf(change, this.#steps.get(versionName(change)));
    });
  }

  /** Takes in what a log has accepted, under the stamps that it gave. Any of it may be in the store already. */
  async catchUp(accepted: readonly (Version | { submission: Submission; stamp: Stamp })[]): Promise<void> {
    await this.#settle(
      accepted.map((each) =>
        'heading' in each ? each : versionOf(this.#changeOf(each.submission, each.stamp)),
      ),
    );
  }

  /** Carries out a merge, an undo or a deletion that the store has begun on these products. */
  async finishSweeps(productIds: Iterable<string>): Promise<void> {
    await Promise.all(Array.from(productIds, (productId) => this.#ledger.resume(productId)));
    await this.#settle([]);
  }

  /** What a product would hold, a page at a time. */
  async *held(productId: string): AsyncIterable<Held[]> {
    const tables = this.#store.partitionOf(productId);
    const changes = await this.#changesOf(productId);
    for await (const page of reviewsOf(productId).pages(tables)) {
      yield page.flatMap(({ id, current, versions }): Held[] => [
        ...current.map((review) => ({ id, source: review.source, review })),
        ...(versions.some(({ type }) => type === 'marker') ? deletedOf(id, versions, changes) : []),
      ]);
    }
  }

  /** The product that a review joins when it is sent under this id. */
  async destination(productId: string): Promise<string> {
    const passed = new Set<string>();
    let here = productId;
    while (!passed.has(here)) {
      passed.add(here);
      here = (await this.#changesOf(here)).mergedInto ?? here;
    }
    return here;
  }

  /** The name that a renaming has given a product. */
  async name(productId: string): Promise<string | undefined> {
    return (await this.#changesOf(productId)).name;
  }

  async #settle(versions: Version[]): Promise<void> {
    this.#store.write((await this.#ledger.settle(versions)).writes);
    for await (const { writes } of this.#ledger.sweep(this.#now)) this.#store.write(writes);
  }

  async #changesOf(productId: string): Promise<ProductChanges> {
    return new ProductChanges(
      await reviewsOf(productId).get(this.#store.partitionOf(productId), WHOLE_PRODUCT),
    );
  }

  /** A review that comes with mentions keeps them. */
  #changeOf(submission: Submission, stamp = stampOf(submission, this.#now, this.#offset++)): Change {
    if (!isReview(submission)) return changeOf(submission, stamp);
    const review = withoutDatesFarAhead(submission, this.#now);
    const unread = { verdict: 'neutral' as const, sentences: [], mentions: [] };
    const languageGiven = review.language === undefined ? undefined : (true as const);
    return Object.assign(unread, review, { type: 'opinions' as const, stamp, languageGiven });
  }
}

function deletedOf(id: string, versions: Change[], changes: ProductChanges): Held[] {
  const replay = new Replay();
  const keys = new Map<Standing, string>();
  for (const change of [...versions, ...changes.deletionsAfter(versions[0])].sort(compareArrivals)) {
    if (change.type === 'product-marker') replay.clear(change);
    if (!isOfReview(change) || changes.voids(change)) continue;
    const step = replay.take(change);
    if (step.result === 'counted' && change.type === 'marker' && change.contentKey)
      keys.set(step.review, change.contentKey);
  }
  return replay.reviews
    .filter(({ marker }) => marker)
    .map((review) => ({ id, source: review.source, deleted: { contentKey: keys.get(review) } }));
}

function outcomeOf(change: Change, step: Step | undefined): Outcome {
  if (step?.result === 'ambiguous')
    return { effect: 'skipped', cause: ambiguityOf(change.id, step.sources), isAmbiguous: true };
  if (step?.result === 'still deleted') return { effect: 'skipped', cause: 'the review was deleted' };
  const held = step?.before?.marker ? undefined : step?.before?.version;
  if (!held) return { effect: change.type === 'marker' ? 'unchanged' : 'added' };
  if (held.type === 'opinions' && change.type === 'opinions' && isSameReview(held, change)) {
    return { effect: 'unchanged' };
  }
  return step?.result === 'older'
    ? { effect: 'skipped', cause: 'a later version is held' }
    : { effect: 'changed' };
}

const LABELS = [
  'productName',
  'category',
  'rating',
  'ratingScale',
  'version',
  'createdAt',
  'updatedAt',
  'attributes',
] as const;

function isSameReview(a: StampedOpinions, b: StampedOpinions): boolean {
  return (
    LABELS.every((field) => isDeepStrictEqual(a[field], b[field])) &&
    TEXT_FIELDS.every((field) => a[field] === b[field] || plainWords(a[field]) === plainWords(b[field])) &&
    (a.languageGiven && a.language) === (b.languageGiven && b.language)
  );
}
