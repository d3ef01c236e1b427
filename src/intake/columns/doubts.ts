import type { NameOption } from '../option-names.ts';
import { quoted } from '../values/cell.ts';
import { cellOf, type Profile } from './column.ts';
import type { Extras } from './extras.ts';
import { COULD_BE, isAverage } from './fit.ts';
import { meaningsOf, NAMED } from './names.ts';
import type { Assignment } from './recognise.ts';

export function repeatedIdNotes(assignment: Assignment, records: unknown[], option: NameOption): string[] {
  const [product, id] = [assignment.get('productId'), assignment.get('id')];
  if (!product || !id) return [];
  const keys = records
    .filter((record) => cellOf(record, id))
    .map((record) => `${cellOf(record, product)}\n${cellOf(record, id)}`);
  if (new Set(keys).size === keys.length) return [];
  return [
    `a row that repeats an id edits that review; if they are different reviews, give ${option('map', 'id=')}`,
  ];
}

/** A column with a telling name that was left out for what it holds. */
export function passedOverNotes(
  profiles: Profile[],
  assignment: Assignment,
  { prose }: Extras,
  average?: Profile,
): string[] {
  const used = new Set([...assignment.values(), ...prose.map(({ column }) => column)]);
  return (['rating', 'createdAt', 'id'] as const).flatMap((field) => {
    const column = profiles.find(
      (each) => !used.has(each) && each.cells.length > 0 && (meaningsOf(each.name).get(field) ?? 0) >= NAMED,
    );
    if (assignment.has(field) || (field === 'rating' && assignment.has('thumbs')) || !column) return [];
    const cause =
      field === 'id'
        ? 'does not identify reviews'
        : column === average || isAverage(column)
          ? "holds a product's average"
          : `holds values such as ${quoted(column.cells.find((cell) => !COULD_BE[field](cell)))}`;
    return [`the column ${quoted(column.name)} is not used as ${field}: it ${cause}`];
  });
}

/** Where the text is in a list's first item and some record has a second: the list's name. */
export function listOfTexts(text: Profile | undefined, records: unknown[]): string | undefined {
  const place = text?.path.slice(0, -1).indexOf('0') ?? -1;
  if (!text || place < 0) return undefined;
  const second = { name: '', path: text.path.with(place, '1') };
  return records.some((record) => cellOf(record, second)) ? text.path.slice(0, place).join('.') : undefined;
}
