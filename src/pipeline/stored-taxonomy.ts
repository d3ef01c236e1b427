import { randomUUID } from 'node:crypto';
import { takingTurns } from '../in-turn.ts';
import { AlertMark } from '../messages/alert.ts';
import { parseJson } from '../messages/json.ts';
import { AnalyzerStart, type Taxonomy, TaxonomyEdit } from '../messages/taxonomy.ts';
import type { EditLog } from './ports.ts';

/** In place of a product's id, for the taxonomy that applies to every product. */
export const ALL_PRODUCTS = '';

export interface HeldTaxonomy {
  etag: string;
  taxonomy: Taxonomy;
  /** The position in the log just after its edit. */
  position: number;
}

const EMPTY: HeldTaxonomy = { etag: 'empty', taxonomy: { themes: {} }, position: 0 };

/** The taxonomies that a log of edits adds up to. Every process reads one log, so all agree on who won a race. */
export class StoredTaxonomy {
  readonly held = new Map<string, HeldTaxonomy>();
  /** What people have done about each product's alerts, and the position after the last of it. */
  readonly marks = new Map<string, { marks: readonly AlertMark[]; position: number }>();
  position = 0;
  analyzer?: AnalyzerStart;
  readonly #log: EditLog;
  /** This process's edits that are on their way, and whether each has counted. */
  readonly #sent = new Map<string, boolean>();
  readonly #inTurn = takingTurns();

  constructor(log: EditLog) {
    this.#log = log;
  }

  async get(scope: string): Promise<HeldTaxonomy> {
    await this.catchUp();
    return this.held.get(scope) ?? EMPTY;
  }

  /** Gives the new ETag, or nothing if `replaces` is given and is not the current one. */
  async put(scope: string, taxonomy: Taxonomy, replaces?: string): Promise<string | undefined> {
    if (replaces !== undefined && replaces !== (await this.get(scope)).etag) return undefined;
    const id = randomUUID();
    const edit: TaxonomyEdit = {
      type: 'taxonomy-edit',
      id,
      productId: scope || undefined,
      replaces,
      taxonomy,
    };
    this.#sent.set(id, false);
    try {
      await this.#log.append(JSON.stringify(edit));
      await this.catchUp();
      return this.#sent.get(id) ? id : undefined;
    } finally {
      this.#sent.delete(id);
    }
  }

  /** Tells the rankers which analyzer now tags reviews, unless they know. */
  async announce(analyzer: AnalyzerStart): Promise<void> {
    await this.catchUp();
    const json = JSON.stringify(AnalyzerStart.parse(analyzer));
    if (json !== JSON.stringify(this.analyzer)) await this.#log.append(json);
  }

  /** Reads the log to its end. Reads take turns, so that no edit is applied twice. */
  catchUp(): Promise<void> {
    return this.#inTurn(async () => {
      for (const { json, next } of await this.#log.read(this.position)) {
        const { value } = parseJson(json);
        this.#apply(TaxonomyEdit.safeParse(value).data, next);
        this.analyzer = AnalyzerStart.safeParse(value).data ?? this.analyzer;
        this.#mark(AlertMark.safeParse(value).data, next);
        this.position = next;
      }
    });
  }

  #mark(mark: AlertMark | undefined, position: number): void {
    if (!mark) return;
    this.marks.set(mark.productId, {
      marks: [...(this.marks.get(mark.productId)?.marks ?? []), mark],
      position,
    });
  }

  /** Anyone may have written to a topic, so what is no edit is passed over. */
  #apply(edit: TaxonomyEdit | undefined, position: number): void {
    if (!edit) return;
    const { id, productId = ALL_PRODUCTS, replaces, taxonomy } = edit;
    if (replaces !== undefined && replaces !== (this.held.get(productId) ?? EMPTY).etag) return;
    this.held.set(productId, { etag: id, taxonomy, position });
    if (this.#sent.has(id)) this.#sent.set(id, true);
  }
}
