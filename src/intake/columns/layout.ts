import { InputError } from '../../messages/errors.ts';
import { TEXT_FIELDS } from '../../messages/review.ts';
import type { Choices } from '../options.ts';
import { quoted } from '../values/cell.ts';
import { type Column, type Profile, profile } from './column.ts';
import { listOfTexts, passedOverNotes, repeatedIdNotes } from './doubts.ts';
import { type Extras, extrasOf, NO_EXTRAS } from './extras.ts';
import { countsRows, isAverageOf } from './fit.ts';
import { type FormerCells, formerCellsReader } from './former-columns.ts';
import { FIELDS, type Field, lastWordOf, squash } from './names.ts';
import { parentColumns } from './other-rows.ts';
import { type Assignment, recognise } from './recognise.ts';

interface Sample {
  columns: Column[];
  records: unknown[];
  isJson: boolean;
}

export interface Layout extends Extras {
  columns: Partial<Record<Field, Column>>;
  isJson: boolean;
  /**
   * Whether the file holds aspectrank's own messages rather than an export. Its rows then mean what they would over
   * HTTP: an id that comes again is an edit, and a value that cannot be read makes a bad row.
   */
  ownShape: boolean;
  /** Whether the product's name serves as its id. It is the more readable, and it unites sizes and colours. */
  productByName: boolean;
  /** Whether an export's plain `id` column runs 1, 2, 3, and so may mean nothing outside this file. */
  numbersRows?: boolean;
  /** A search term, a list's key or a reply's parent, which release 0.1.0 took for the product. */
  formerProduct?: Column;
  formerCellsOf?(record: unknown): FormerCells;
}

const OWN_FIELDS = FIELDS.filter((field) => !['thumbs', 'scaleMin', 'scaleMax'].includes(field));

/** Works out from a file's first records which column is what. */
export function layoutOf({ columns, records, isJson }: Sample, choices: Choices): Layout {
  if (records.length === 0)
    return { columns: {}, isJson, ownShape: false, productByName: false, ...NO_EXTRAS };
  const { map, option } = choices;
  const profiles = columns.map((column) => profile(column, records));
  const chosen = (field: string, name: string) => {
    const column = find(name, profiles, isJson);
    if (column) return column;
    throw new InputError(`${option('map', field)}: there is no column ${quoted(name)}; ${listed(columns)}`);
  };
  const given: Assignment = new Map(
    [...map].map(([field, name]) => [field, name ? chosen(field, name) : undefined]),
  );
  const guess = recognise(profiles, given, option);
  const average = given.has('rating') ? undefined : averageIn(guess, records);
  const parents = parentColumns(profiles, guess.get('id'));
  const others = profiles.filter((column) => column !== average && !parents.includes(column));
  const assignment = others.length < profiles.length ? recognise(others, given, option) : guess;

  const hasOwnName = (field: Field) => squash(assignment.get(field)?.name ?? field) === squash(field);
  const namesAreOwn = (['id', 'text', 'rating'] as const).every(hasOwnName);
  const spellsProductId = namesake('productId', profiles)?.name === 'productId' && !given.has('productId');
  const ownShape =
    namesAreOwn && (spellsProductId || (assignment.has('productId') && hasOwnName('productId')));

  const takeNamesake = (field: Field) => {
    // In JSON, a field that the first records lack may still come.
    const isAwaited = isJson && !assignment.has(field);
    const column = namesake(field, profiles) ?? (isAwaited && profile({ name: field, path: [field] }, []));
    if (!column || given.has(field)) return;
    for (const [other, taken] of assignment)
      if (taken === column && !given.has(other)) assignment.delete(other);
    assignment.set(field, column);
  };
  if (ownShape) {
    // An `id` that keeps repeating is trusted to mean edits only beside the very spelling `productId`.
    const isDoubtful = (field: Field) =>
      (field === 'id' && !spellsProductId) || (field === 'type' && !isJson);
    for (const field of OWN_FIELDS) if (!isDoubtful(field)) takeNamesake(field);
  } else {
    if (spellsProductId) takeNamesake('productId');
    tidyExport(assignment, given);
    if (!given.has('text')) refuseSpreadReviews(assignment.get('text'), profiles);
  }
  if (given.has('rating') || assignment.get('rating')?.filled) assignment.delete('thumbs');
  else if (assignment.get('thumbs')?.filled) assignment.delete('rating');

  const extras = extrasOf(
    { profiles, records, isJson, ownShape, assignment, given, parents, chosen },
    choices,
  );
  if (!ownShape && !TEXT_FIELDS.some((field) => assignment.get(field)) && extras.prose.length === 0) {
    throw new InputError(
      `no column holds the text of reviews. Name it with ${option('map', 'text=COLUMN')}; ${listed(columns)}`,
    );
  }

  const list = listOfTexts(assignment.get('text') ?? assignment.get('pros'), records);
  if (list !== undefined && records.length === 1 && !given.has('text')) {
    throw new InputError(
      `the list ${quoted(list)} holds several texts. If each is a review, name that list "reviews"; if only the first is, give ${option('map', 'text=COLUMN')}`,
    );
  }

  const isCodeWanted = ownShape || spellsProductId || given.has('productId');
  const id = given.has('id') || namesAreOwn ? undefined : assignment.get('id');
  const productByName = !isCodeWanted && (assignment.get('productName')?.filled ?? 0) >= 0.5;
  const searchTerm = productByName ? searchTermIn(assignment) : undefined;
  if (searchTerm) assignment.delete('productId');
  return {
    ...extras,
    columns: Object.fromEntries(assignment),
    isJson,
    ownShape,
    productByName,
    formerProduct: searchTerm ?? parents.find((column) => column === guess.get('productId')),
    formerCellsOf: ownShape && isJson ? undefined : formerCellsReader(profiles, assignment, records),
    numbersRows: id && squash(id.name) === 'id' && countsRows(id),
    notes: [
      ...(ownShape ? repeatedIdNotes(assignment, records, option) : []),
      ...passedOverNotes(profiles, assignment, extras, average),
      ...extras.notes,
      ...(list === undefined ? [] : [`only the first text in each record's list ${quoted(list)} is read`]),
    ],
  };
}

/** The column that was taken for the rating, if it turns out to be each product's average. */
function averageIn(assignment: Assignment, records: unknown[]): Profile | undefined {
  const rating = assignment.get('rating');
  const product = assignment.get('productId') ?? assignment.get('productName');
  return rating && product && isAverageOf(product, rating, records) ? rating : undefined;
}

/** The column that was taken for the products' code, if it only says how they were looked for or listed. */
function searchTermIn(assignment: Assignment): Profile | undefined {
  const [code, name] = [assignment.get('productId'), assignment.get('productName')];
  return code && name && code.distinct < name.distinct && ['query', 'key'].includes(lastWordOf(code.name))
    ? code
    : undefined;
}

export function namesProducts({ columns, productByName }: Layout): boolean {
  return productByName || columns.productId !== undefined;
}

/** The column that a user means by a name or, in a table, by a number. */
function find(name: string, profiles: Profile[], isJson: boolean): Profile | undefined {
  return (
    profiles.find((column) => column.name === name) ??
    namesake(name, profiles) ??
    namesake(name.replace(/\.0$/, ''), profiles) ??
    (isJson ? undefined : profiles[Number(name) - 1])
  );
}

function namesake(name: string, profiles: Profile[]): Profile | undefined {
  return profiles.find((column) => squash(column.name) === squash(name));
}

function listed(columns: Column[]): string {
  const names = columns.slice(0, 40).map(({ name }) => quoted(name));
  return `the columns are ${names.join(', ')}${columns.length > names.length ? ' and more' : ''}`;
}

/** A table made from nested JSON may hold a product a row, and its reviews side by side. */
function refuseSpreadReviews(text: Column | undefined, profiles: Profile[]): void {
  const placeless = (name: string) => name.replace(/([/.[])\d+(?=\]?[/.])/, '$1#');
  const alike = profiles.filter(
    ({ name, filled }) =>
      text && filled > 0 && placeless(name) !== name && placeless(name) === placeless(text.name),
  );
  if (alike.length < 2) return;
  throw new InputError(
    `a row holds several reviews, as in ${quoted(alike[0].name)} and ${quoted(alike[1].name)}. ` +
      'Export it as JSON, or with one review a row',
  );
}

function tidyExport(assignment: Assignment, given: Assignment): void {
  assignment.delete('type');
  if (!assignment.has('createdAt') && assignment.get('updatedAt') && !given.has('updatedAt')) {
    assignment.set('createdAt', assignment.get('updatedAt')).delete('updatedAt');
  }
  if (assignment.get('productId')?.filled === 0 && !given.has('productId')) assignment.delete('productId');
}
