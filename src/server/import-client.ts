import { z } from 'zod';
import type { ImportTarget } from '../imports/target.ts';
import { Page } from '../messages/api.ts';
import { InputError } from '../messages/errors.ts';
import {
  type HeldPage,
  HeldProduct,
  type ImportEntry,
  ImportRecord,
  type Outcome,
  ReceiptWithOutcomes,
} from '../messages/imports.ts';
import type { Submission } from '../messages/review.ts';
import { type Client, valuesIn } from './client.ts';

/** A server, for an import whose file is read here. */
export class ImportClient implements ImportTarget {
  readonly #client: Client;

  constructor(client: Client) {
    this.#client = client;
  }

  history(digest?: string): Promise<ImportRecord[]> {
    return this.#client.all(['imports'], Page(ImportRecord), { digest });
  }

  async record(entry: ImportEntry): Promise<void> {
    await this.#client.write('POST', ['feed', 'history'], entry);
  }

  async askTurn(id: string): Promise<boolean> {
    return z.boolean().parse(await (await this.#client.write('POST', ['feed', 'turn'], { id })).json());
  }

  async undo(id: string): Promise<ImportRecord> {
    return ImportRecord.parse(await (await this.#client.write('DELETE', ['imports', id])).json());
  }

  async products(without: string[]): Promise<HeldProduct[]> {
    const response = await this.#client.write('POST', ['feed', 'products'], { without });
    return z.array(HeldProduct).parse(await response.json());
  }

  async *held(productIds: string[], without: string[]): AsyncIterable<HeldPage> {
    const response = await this.#client.write('POST', ['feed', 'reviews'], { productIds, without });
    for await (const pages of valuesIn(response, (page) => page as HeldPage)) yield* pages;
  }

  async preview(submissions: Submission[]): Promise<Outcome[]> {
    return (await this.#post(submissions, { preview: 'true' })) ?? [];
  }

  send(submissions: Submission[]): Promise<Outcome[] | undefined> {
    return this.#post(submissions, { outcomes: 'true' });
  }

  async #post(submissions: Submission[], query: Record<string, string>): Promise<Outcome[] | undefined> {
    const response = await this.#client.write('POST', ['reviews'], submissions, query);
    const { rejected, outcomes } = ReceiptWithOutcomes.parse(await response.json());
    if (rejected.length > 0) throw new InputError(`The server refused a review: ${rejected[0].cause}`);
    return outcomes;
  }
}
