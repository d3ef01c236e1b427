import { isReview, type RatingScale, type Review } from '../../messages/review.ts';
import { CHUNK_BYTES } from '../bytes.ts';
import type { FileRow, RowBatch } from '../file-row.ts';
import type { Choices } from '../options.ts';
import type { ProductFilter } from '../product-filter.ts';
import { WaitingList } from '../waiting-list.ts';
import { HeldIndex } from './held-index.ts';
import type { Holdings } from './holdings.ts';
import { Matcher, proposer } from './match.ts';
import { FileProducts } from './products.ts';
import { GuessedScale } from './scale.ts';
import { Series } from './series.ts';
import { LatestVersions } from './versions.ts';

export interface Surroundings {
  holdings?: Holdings;
  filter?: ProductFilter;
  /** Hears of the file's products and their codes, before any of its rows is given. */
  onProducts?(codes: ReadonlyMap<string, Iterable<string>>): void;
}

/** What a row takes in memory beyond its text, roughly. */
const ROW_WEIGHT = 500;

/** Gives each row of a whole file its product, its scale and its id, by what is held. */
export async function* identifyWhole(
  batches: AsyncIterable<RowBatch>,
  { holdings, filter, onProducts }: Surroundings,
  fileName: string,
  choices: Choices,
): AsyncIterable<RowBatch> {
  const products = new FileProducts();
  const guess = new GuessedScale();
  const versions = new LatestVersions();
  const formerProducts = new Set<string>();
  let areIdsTrue = true;
  const waiting = new WaitingList<RowBatch>();
  try {
    for await (const batch of batches) {
      for (const row of batch.rows) {
        products.observe(row);
        guess.observe(row);
        versions.observe(row);
        for (const productId of row.formerProducts ?? []) formerProducts.add(productId);
        areIdsTrue &&= row.id === 'true';
      }
      await waiting.add(batch, CHUNK_BYTES + batch.rows.length * ROW_WEIGHT);
    }
    const held = areIdsTrue && !guess.isOpen ? [] : ((await holdings?.products()) ?? []);
    products.resolve(held, fileName, choices.note);
    onProducts?.(products.codes);

    const wanted = [...new Set([...products.ids, ...formerProducts])].filter((productId) => {
      const product = products.held(productId);
      return product && (!areIdsTrue || !product.ratingScale || guess.admits(product.ratingScale));
    });
    const indexes = await indexesOf(wanted, products, holdings);
    const scales = new Map<string, RatingScale | undefined>();
    for (const [productId, { reviews }] of indexes)
      scales.set(productId, guess.choose(productId, reviews, choices));

    const placed = async function* () {
      for await (const batch of waiting.read()) yield place(versions.keep(batch), products, scales, filter);
    };
    yield* areIdsTrue ? placed() : matched(placed, indexes, choices);
  } finally {
    await waiting.close();
  }
}

/** For a stream of messages that may never end. Only those without an id are looked for among the held. */
export async function* identifyAsItComes(
  batches: AsyncIterable<RowBatch>,
  { holdings, filter }: Surroundings,
): AsyncIterable<RowBatch> {
  const indexes = new Map<string, HeldIndex>();
  const matcher = new Matcher(indexes, 'same');
  const products = new FileProducts();
  let unasked: Set<string> | undefined;
  for await (const all of batches) {
    const idless = all.rows.filter(({ id }) => id === 'derived');
    if (holdings && idless.length > 0) {
      unasked ??= new Set((await holdings.products()).map(({ productId }) => productId));
      const wanted = idless.map(({ submission }) => submission.productId).filter((id) => unasked?.delete(id));
      for (const [productId, index] of await indexesOf(wanted, products, holdings))
        indexes.set(productId, index);
    }
    const batch = place(all, products, new Map(), filter);
    const ofHeld = reviewsIn(batch.rows).filter(
      ([{ id }, { productId }]) => id === 'derived' && indexes.has(productId),
    );
    for (const [row, review] of ofHeld) matcher.reserve(row, review);
    for (const [row] of ofHeld) matcher.match(row);
    yield batch;
  }
}

/** By the product that holds them, to which any that is merged into it is redirected. */
async function indexesOf(
  productIds: string[],
  products: FileProducts,
  holdings?: Holdings,
): Promise<Map<string, HeldIndex>> {
  const indexes = new Map<string, HeldIndex>();
  if (!holdings || productIds.length === 0) return indexes;
  for await (const { productId, destination, reviews } of holdings.held(productIds)) {
    if (destination !== productId) products.redirect(productId, destination);
    const index = indexes.get(destination) ?? new HeldIndex();
    indexes.set(destination, index);
    for (const held of reviews) index.add(held);
  }
  return indexes;
}

/** A copy of a batch, with each row in its product and on its scale. */
function place(
  batch: RowBatch,
  products: FileProducts,
  scales: ReadonlyMap<string, RatingScale | undefined>,
  filter?: ProductFilter,
): RowBatch {
  const placed: RowBatch = { ...batch, rows: [], passedOver: [...batch.passedOver] };
  for (const read of batch.rows) {
    const row = { ...read, submission: { ...read.submission } };
    products.place(row);
    const { line, submission, guess, productCode } = row;
    const ratingScale = scales.get(submission.productId);
    if (guess && ratingScale) Object.assign(submission, { rating: guess.rating, ratingScale });
    const isWanted = filter?.wants(submission.productId, read.submission.productId, productCode) ?? true;
    if (isWanted) placed.rows.push(row);
    else placed.passedOver.push({ line, cause: 'it is of another product' });
  }
  return placed;
}

/** Three passes: judge the ids, set aside the reviews that are found by id, and find the others by content. */
async function* matched(
  placed: () => AsyncIterable<RowBatch>,
  indexes: ReadonlyMap<string, HeldIndex>,
  { note }: Choices,
): AsyncIterable<RowBatch> {
  const ifHeld = () => (indexes.size > 0 ? placed() : []);
  const series = new Series();
  for await (const { rows } of ifHeld()) {
    for (const [{ id }, review] of reviewsIn(rows))
      if (id !== 'derived') series.observe(review, indexes.get(review.productId));
  }
  const { verdict } = series;
  if (verdict === 'other')
    note('its ids are held for other reviews, so its rows are matched by what they say');

  const matcher = new Matcher(indexes, verdict);
  let propose = proposer(verdict);
  for await (const { rows } of ifHeld())
    for (const [row, review] of reviewsIn(rows))
      matcher.reserve(row, { ...review, id: propose(row, review) });

  propose = proposer(verdict);
  for await (const batch of placed()) {
    for (const [row, review] of reviewsIn(batch.rows)) {
      review.id = propose(row, review);
      if (indexes.size > 0) matcher.match(row);
    }
    yield verdict === 'other' ? withoutDeletions(batch) : batch;
  }
}

/** A deletion has only its id to go by. */
function withoutDeletions(batch: RowBatch): RowBatch {
  const cause = 'it deletes an id that is held for another review';
  for (const { line, submission } of batch.rows)
    if (!isReview(submission)) batch.passedOver.push({ line, cause });
  return { ...batch, rows: batch.rows.filter(({ submission }) => isReview(submission)) };
}

function reviewsIn(rows: FileRow[]): [FileRow, Review][] {
  return rows.flatMap((row) =>
    isReview(row.submission) ? [[row, row.submission] as [FileRow, Review]] : [],
  );
}
