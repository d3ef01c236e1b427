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
  const { columns, ownShape, isJson, productByName, prose, attributes, link, notes } = layout;
  const shown = {
    ...columns,
    ...(link && { id: link }),
    ...(productByName && { productId: columns.productName, productName: undefined }),
  };
  const pairs = FIELDS.flatMap((field) => {
    const further = prose.filter((each) => each.field === field).map(({ column }) => column.name);
    const [name, ...others] = shown[field] ? [shown[field].name, ...further] : further;
    const goesWithoutSaying = ownShape && isJson && (name === field || name?.startsWith('ratingScale.'));
    if (name === undefined || (goesWithoutSaying && others.length === 0)) return [];
    return [
      `${field === 'thumbs' ? 'rating (0 or 1)' : field} = ${[name, ...others].map(quoted).join(' + ')}`,
    ];
  });
  const labels = [...attributes.keys()].join(', ');
  return [
    ...(pairs.length > 0 ? [`read as ${format}: ${pairs.join(', ')} (${option('map')} changes this)`] : []),
    ...(namesProducts(layout) ? [] : [describeOneProduct(layout, product, option)]),
    ...(columns.rating || columns.thumbs
      ? []
      : [`no column holds a rating (${option('map', 'rating=COLUMN')} names one)`]),
    ...(labels
      ? [`attributes to slice by: ${labels} (${option('map', 'attributes.NAME=COLUMN')} changes this)`]
      : []),
    ...notes,
  ];
}

function describeOneProduct({ columns }: Layout, product: string, option: NameOption): string {
  const cause = columns.productName
    ? `the column ${quoted(columns.productName.name)} is empty in most rows, so the product is`
    : 'no column names the product, so it is';
  return `${cause} ${quoted(product)} (${option('product')} renames it; ${option('map', 'product=COLUMN')} splits it)`;
}
