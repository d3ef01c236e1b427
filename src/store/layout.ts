import type { RuleLayer } from '../interpret/rules.ts';
import type { Alert } from '../messages/alert.ts';
import type { ProductCard } from '../messages/api.ts';
import type { Ranking } from '../messages/ranking.ts';
import type { Summary } from '../messages/summary.ts';
import type { Catalogue, Themes } from '../messages/themes.ts';
import { Holdings } from './holding.ts';
import { Table } from './table.ts';

/** The version of the tables below. A runtime refuses a store that a later release wrote, and reads format 1 in place. */
export const STORE_FORMAT = 2;

/** A version of a product, with the token of the ranker that made it: a rolled-back store may reuse a number. */
export interface Revision {
  version: number;
  writer: string;
}

export interface Head extends Revision {
  productId: string;
  warmStart?: string;
  /** The id of the rules that this version was made with, and the digest of its whole interpretation. */
  rules?: string;
  interpretation?: string;
  /** The last few days on which new reviews arrived, by the clock. */
  arrivals?: readonly number[];
}

/** Keyed by product id. A head outlives its product, so that versions keep growing if it returns. */
export const heads = new Table<Head>('heads');
export const cards = new Table<ProductCard>('cards');
export const rankings = new Table<Ranking>('rankings');
export const summaries = new Table<Summary>('summaries');
export const themes = new Table<Themes>('themes');
/** The part of the themes that the ranker starts from. */
export const catalogues = new Table<Catalogue>('catalogues');
export const alerts = new Table<Alert[]>('alerts');
/** The last day that a product's digests have covered. */
export const digested = new Table<{ to: string }>('digested');
/** When a product needs a refresh though no review changes. */
export const wakes = new Table<{ productId: string; at: number }>('wakes');

/** The fingerprints of the analyzers that tagged a product's reviews. The empty one stands for any that left none. */
export const taggedBy = new Table<{ productId: string; analyzers: string[] }>('tagged-by');

/** The taxonomies that the partition's ranker applies, so that a reader makes the same rows. */
export const ruleLayers = new Table<RuleLayer>('rules');
export const FILE_RULES = 'file';
/** The empty id stands for all products. */
export const storedRulesKey = (productId: string) => `stored:${productId}`;

/** A refresh that a product waits for, and a day of review time whose trends it must cover. */
export const pendingRefreshes = new Table<{ productId: string; day?: number }>('owed');
export const pendingKey = (productId: string, day?: number) => `${day ?? ''}:${productId}`;

/**
 * Under the key `ranker`, the settings that the partition's products were last refreshed with. Under
 * `taxonomy`, how far it has followed the taxonomy's log.
 */
export const settings = new Table<string>('settings');

/** A product's reviews, by id. */
export const reviewsOf = (productId: string) => new Holdings(`reviews:${productId}`);

/** When the ledger is next to go through a product's reviews. Keyed by product id. */
export const sweeps = new Table<{ productId: string; dueAt: number }>('sweeps');

/** The reviews that each of a large product's last versions changed, so that a reader can catch up cheaply. */
export const journalOf = (productId: string) =>
  new Table<Revision & { ids: string[] }>(`journal:${productId}`);
export const JOURNAL_LENGTH = 64;
export const journalKey = (version: number) => String(version % JOURNAL_LENGTH);
