import { takingTurns } from '../in-turn.ts';
import type { Forecast } from '../ledger/forecast.ts';
import { ConflictError, NotFoundError, UnavailableError } from '../messages/errors.ts';
import { isUndoable } from '../messages/import-basics.ts';
import type {
  HeldPage,
  HeldProduct,
  HeldReview,
  ImportEntry,
  ImportRecord,
  Outcome,
} from '../messages/imports.ts';
import { formatTime } from '../messages/incoming.ts';
import { reviewOf } from '../messages/opinions.ts';
import type { Submission } from '../messages/review.ts';
import { ImportHistory } from './history.ts';
import { forecastOf, pendingProducts } from './pending.ts';
import type { Service } from './service.ts';
import { type ImportTarget, undoingOf } from './target.ts';

/** A deployment's imports, and what they are matched with. Whatever is accepted counts as held, applied or not. */
export class Imports implements ImportTarget {
  readonly service: Service;
  /** Runs this process's imports, undoings and merges one at a time. */
  readonly inTurn = takingTurns();
  readonly #history: ImportHistory;

  constructor(service: Service) {
    this.service = service;
    this.#history = new ImportHistory(service.imports);
  }

  async history(digest?: string): Promise<ImportRecord[]> {
    const records = (await this.#history.read()).map(({ record }) => record);
    return digest === undefined ? records : records.filter((record) => record.digest === digest);
  }

  record(entry: ImportEntry): Promise<void> {
    return this.#history.record(entry);
  }

  askTurn(id: string): Promise<boolean> {
    return this.#history.askTurn(id);
  }

  /** Undoing it again changes nothing. */
  async undo(id: string): Promise<ImportRecord> {
    const record = (await this.history()).find((each) => each.id === id);
    if (!record) throw new NotFoundError(`There is no import "${id}".`);
    if (record.undoneAt) return record;
    if (!isUndoable(record))
      throw new ConflictError(
        'It is too late to undo this import. Delete its reviews or its product instead.',
      );
    await this.submit(undoingOf(record));
    const undoneAt = formatTime(Date.now());
    await this.record({ id, undoneAt });
    return { ...record, undoneAt };
  }

  async products(without: string[] = []): Promise<HeldProduct[]> {
    const waiting = await pendingProducts(this.service);
    const products = new Map((await this.service.products()).map((product) => [product.productId, product]));
    for (const product of waiting)
      if (!products.get(product.productId)?.ratingScale) products.set(product.productId, product);
    for (const { record, codes } of await this.#history.read()) {
      if (record.undoneAt || without.includes(record.id)) continue;
      for (const productId of record.products)
        if (!products.has(productId)) products.set(productId, { productId });
      for (const [productId, code] of codes) {
        const product = products.get(productId);
        if (product && !product.isGone && !product.codes?.includes(code))
          product.codes = [...(product.codes ?? []), code];
      }
    }
    return [...products.values()];
  }

  async *held(productIds: string[], without: string[]): AsyncIterable<HeldPage> {
    const forecast = await forecastOf(this.service, productIds);
    await forecast.add((await this.history()).filter(({ id }) => without.includes(id)).flatMap(undoingOf));
    const given = new Set<string>();
    for (const productId of productIds) {
      const destination = await forecast.destination(productId);
      yield { productId, destination, reviews: [] };
      if (given.has(destination)) continue;
      given.add(destination);
      for await (const reviews of heldIn(forecast, destination)) yield { productId, destination, reviews };
    }
  }

  async preview(submissions: Submission[]): Promise<Outcome[]> {
    const ids = new Set(submissions.flatMap((each) => (each.type === 'review' ? each.id : [])));
    const products = submissions.map(({ productId }) => productId);
    return (await forecastOf(this.service, products, ids)).add(submissions);
  }

  async send(submissions: Submission[]): Promise<Outcome[] | undefined> {
    // Reviews are accepted while the store is away, though nobody can say what they do.
    const outcomes = await this.preview(submissions).catch((error) => {
      if (error instanceof UnavailableError) return undefined;
      throw error;
    });
    await this.submit(submissions);
    return outcomes;
  }

  submit(submissions: Submission[]): Promise<void> {
    return this.service.submit(submissions.map((submission) => ({ submission })));
  }
}

export async function* heldIn(forecast: Forecast, productId: string): AsyncIterable<HeldReview[]> {
  for await (const page of forecast.held(productId)) {
    yield page.map(({ id, source, review, deleted }) =>
      review ? reviewOf(review) : { productId, id, source, deleted: true, ...deleted },
    );
  }
}
