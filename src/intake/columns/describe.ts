import { quoted } from '../values/cell.ts';
import type { Layout } from './layout.ts';
import { FIELDS } from './names.ts';

/** Says which column became what. JSON in the contract's own names needs no saying. */
export function describeLayout(format: string, layout: Layout, product: string): string[] {
  const { columns, contract, isJson, productByName, notes } = layout;
  const shown = {
    ...columns,
    ...(productByName && { productId: columns.productName, productName: undefined }),
  };
  const pairs = FIELDS.flatMap((field) => {
    const name = shown[field]?.name;
    const goesWithoutSaying = contract && isJson && (name === field || name?.startsWith('ratingScale.'));
    if (name === undefined || goesWithoutSaying) return [];
    return [`${field === 'thumbs' ? 'rating (0 or 1)' : field} = ${quoted(name)}`];
  });
  return [
    ...(pairs.length > 0 ? [`read as ${format}: ${pairs.join(', ')} (--map changes this)`] : []),
    ...(shown.productId
      ? []
      : [`no column names the product, so it is ${quoted(product)} (--product changes this)`]),
    ...(columns.rating || columns.thumbs ? [] : ['no column holds a rating (--map rating=COLUMN names one)']),
    ...notes,
  ];
}
