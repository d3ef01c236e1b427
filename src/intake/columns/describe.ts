import type { NameOption } from '../option-names.ts';
import { quoted } from '../values/cell.ts';
import { type Layout, namesProducts } from './layout.ts';
import { FIELDS } from './names.ts';

/** Says which column became what. JSON in aspectrank's own names needs no saying. */
export function describeLayout(
  format: string,
  layout: Layout,
  product: string,
  option: NameOption,
): string[] {
  const { columns, ownShape, isJson, productByName, notes } = layout;
  const shown = {
    ...columns,
    ...(productByName && { productId: columns.productName, productName: undefined }),
  };
  const pairs = FIELDS.flatMap((field) => {
    const name = shown[field]?.name;
    const goesWithoutSaying = ownShape && isJson && (name === field || name?.startsWith('ratingScale.'));
    if (name === undefined || goesWithoutSaying) return [];
    return [`${field === 'thumbs' ? 'rating (0 or 1)' : field} = ${quoted(name)}`];
  });
  return [
    ...(pairs.length > 0 ? [`read as ${format}: ${pairs.join(', ')} (${option('map')} changes this)`] : []),
    ...(namesProducts(layout)
      ? []
      : [`no column names the product, so it is ${quoted(product)} (${option('product')} changes this)`]),
    ...(columns.rating || columns.thumbs
      ? []
      : [`no column holds a rating (${option('map', 'rating=COLUMN')} names one)`]),
    ...notes,
  ];
}
