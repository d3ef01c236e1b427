import { BYTE_ORDER_MARK, textCell } from './csv.ts';
import type { FoundReview } from './found-review.ts';

type Column = (review: FoundReview) => string | number | undefined;

const COLUMNS: Record<string, Column> = {
  productId: ({ productId }) => productId,
  id: ({ id }) => id,
  createdAt: ({ createdAt, updatedAt }) => createdAt ?? updatedAt,
  rating: ({ rating }) => rating,
  ratingMax: ({ ratingScale }) => ratingScale?.max,
  source: ({ source }) => source,
  version: ({ version }) => version,
  language: ({ language }) => language,
  title: ({ title }) => title,
  text: ({ text }) => text,
  pros: ({ pros }) => pros,
  cons: ({ cons }) => cons,
  verdict: ({ verdict }) => verdict,
  themes: ({ themes }) => themes.map(({ name, kind }) => `${name}: ${kind}`).join(' | '),
  aspects: ({ aspects }) => aspects.map(({ id, polarity }) => `${id}: ${polarity}`).join(' | '),
};

const cellOf = (value: ReturnType<Column>) => (typeof value === 'string' ? textCell(value) : value);

/** A header, then one row for each review, with a column for each of the named attributes. */
export async function* reviewsCsv(
  batches: AsyncIterable<FoundReview[]>,
  attributes: readonly string[],
): AsyncIterable<string> {
  const header = [...Object.keys(COLUMNS), ...attributes.map((name) => textCell(`attributes.${name}`))];
  const columns = Object.values(COLUMNS);
  const rowOf = (review: FoundReview) => {
    const own = new Map(Object.entries(review.attributes ?? {}));
    const values = [...columns.map((column) => column(review)), ...attributes.map((name) => own.get(name))];
    return `${values.map(cellOf).join(',')}\n`;
  };
  yield `${BYTE_ORDER_MARK}${header.join(',')}\n`;
  for await (const batch of batches) yield batch.map(rowOf).join('');
}
