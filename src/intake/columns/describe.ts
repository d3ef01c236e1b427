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
    ...(namesProducts(layout) ? [] : [describeOneProduct(layout, product, option)]),
    ...(columns.rating || columns.thumbs
      ? []
      : [`no column holds a rating (${option('map', 'rating=COLUMN')} names one)`]),
    ...notes,
  ];
}

function describeOneProduct({ columns }: Layout, product: string, option: NameOption): string {
  const cause = columns.productName
    ? `the column ${quoted(columns.productName.name)} is empty in most rows, so the product is`
    : 'no column names the product, so it is';
  return `${cause} ${quoted(product)} (${option('product')} renames it; ${option('map', 'product=COLUMN')} splits it)`;
}
