/** Release 0.1.0 chose some columns otherwise, and the ids under which it stored and deleted reviews rest on them. */
import { type Column, cellOf, type Profile, valueAt } from './column.ts';
import { isDate, isProse, shareOf } from './fit.ts';
import { type Field, meaningsOf } from './names.ts';
import type { Assignment } from './recognise.ts';

/** What that release may have read of a row, in place of what is read now. */
export interface FormerCells {
  ratings: unknown[];
  dates: unknown[];
  /** It took some products for one review each: the first in their list, under the product's own id. */
  ids: unknown[];
  products: unknown[];
  /** It read no text from some lists of paragraphs. */
  isTextListed: boolean;
}

const MOST_COLUMNS = 6;

/** There is none for a file that leaves no choice. */
export function formerCellsReader(
  profiles: Profile[],
  assignment: Assignment,
  records: unknown[],
): ((record: unknown) => FormerCells) | undefined {
  const means = (name: unknown, field: Field) => meaningsOf(String(name)).has(field);
  const ofParent = (field: Field) =>
    profiles.filter(({ path }) => path[0] === 'parent' && means(path.at(-1), field));
  const besides = (field: Field, columns: Profile[]) =>
    columns.filter((column) => column.filled > 0 && column !== assignment.get(field)).slice(0, MOST_COLUMNS);

  const rated = profiles.filter(({ name }) => means(name, 'rating') || means(name, 'thumbs'));
  const ratings = besides('rating', [...ofParent('rating'), ...rated]);
  const dates = profiles
    .filter((column) => column === assignment.get('createdAt') || shareOf(column, isDate) >= 0.5)
    .slice(0, MOST_COLUMNS);
  const isDescribed = ofParent('text').some((column) => shareOf(column, isProse) >= 0.5);
  const ids = isDescribed ? [] : besides('id', ofParent('id'));
  const products = besides('productId', ofParent('productId'));
  const text = assignment.get('text');
  const isTextListed = records.some((record) => text && Array.isArray(valueAt(record, text.path)));
  if (!isTextListed && [ratings, dates, ids, products].flat().length === 0) return undefined;

  return (record) => {
    const cells = (columns: Column[]) => columns.map((column) => cellOf(record, column));
    return {
      ratings: cells(ratings),
      dates: cells(dates),
      ids: cells(ids),
      products: cells(products),
      isTextListed,
    };
  };
}
