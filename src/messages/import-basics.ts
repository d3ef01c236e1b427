/** What the dashboard needs of imports, without the weight of their schemas. */
import type { ImportCounts, ImportOptions, ImportRecord } from './imports.ts';
import { UNDO_MS } from './limits.ts';

/** What the dashboard's controls, and the notes beside them, call each option. */
export const OPTION_LABELS: Record<keyof ImportOptions, string> = {
  product: 'Product',
  map: 'Columns',
  scale: 'Rating scale',
  dateOrder: 'Date order',
  sheet: 'Sheet',
  encoding: 'Encoding',
};

/** And what they call each field that a column can be chosen for. */
export const FIELD_LABELS: Record<string, string> = {
  text: 'Text',
  title: 'Title',
  rating: 'Rating',
  createdAt: 'Date',
  productId: 'Product id',
  id: 'Review id',
  productName: 'Product name',
  'text+': 'More text',
  pros: 'Pros',
  cons: 'Cons',
  updatedAt: 'Date of last edit',
  source: 'Source',
  version: 'Version',
  category: 'Category',
  language: 'Language',
};
export const ATTRIBUTES_LABEL = 'Attributes to slice by';

export const IMPORT_COUNTS = ['added', 'changed', 'unchanged', 'skipped'] as const;

export function isUndoable({ importedAt, undoneAt }: ImportRecord): boolean {
  return !undoneAt && Date.now() - Date.parse(importedAt) <= UNDO_MS;
}

/** "40 added, 2 changed, 0 unchanged, 1 skipped", or as much as is known. */
export function describeImport(result: ImportCounts & { accepted?: number }): string {
  if (result.accepted === undefined) return 'not finished';
  const counts = result.added === undefined ? (['accepted'] as const) : IMPORT_COUNTS;
  return counts.map((count) => `${result[count]?.toLocaleString('en-US')} ${count}`).join(', ');
}
