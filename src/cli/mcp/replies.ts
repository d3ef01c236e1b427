/** What a tool answers with: JSON, in pieces that leave room in a model's context. */

import { z } from 'zod';
import type { Explanation } from '../../messages/explanation.ts';
import type { Quotation } from '../../messages/opinions.ts';

/** About 6,000 tokens. */
const PAGE_CHARACTERS = 24_000;
const MOST_ITEMS = 100;

export interface Paging {
  offset: number;
  limit: number;
}

export const paging = (usual: number) => ({
  offset: z.int().min(0).default(0).describe('The `next` of the page before'),
  limit: z.int().min(1).default(usual).describe(`A page may hold fewer, and never over ${MOST_ITEMS}`),
});

export const atMost = ({ offset, limit }: Paging): Paging => ({ offset, limit: Math.min(limit, MOST_ITEMS) });

/** Cuts items that begin at `offset` of `total` to what fits. The first always does. */
export function fitted<Item>(items: Item[], offset: number, total: number) {
  let characters = 0;
  const kept = items.filter((item, index) => {
    characters += JSON.stringify(item).length;
    return index === 0 || characters <= PAGE_CHARACTERS;
  });
  const end = offset + kept.length;
  return { total, next: end < total ? end : null, items: kept };
}

export function pageOf<Item>(all: Item[], asked: Paging) {
  const { offset, limit } = atMost(asked);
  return fitted(all.slice(offset, offset + limit), offset, all.length);
}

export function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).toWellFormed()}… [cut]` : text;
}

export const quoted = ({ text, reviewId }: Quotation) => ({ reviewId, text: shortened(text, 400) });

export const withShortQuotes = <Item extends { quotes: Quotation[] }>({ quotes, ...item }: Item) => ({
  ...item,
  quotes: quotes.map(quoted),
});

export const briefly = (explanation: Explanation | null) =>
  explanation && { ...explanation, parts: explanation.parts.map(withShortQuotes) };

export function reply(answer: Record<string, unknown>) {
  const text = JSON.stringify(answer);
  return { content: [{ type: 'text' as const, text }], structuredContent: answer };
}
