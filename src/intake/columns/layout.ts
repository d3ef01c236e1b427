import { InputError } from '../../messages/errors.ts';
import { TEXT_FIELDS } from '../../messages/review.ts';
import { quoted } from '../values/cell.ts';
import { type Column, cellOf, type Profile, profile } from './column.ts';
import { COULD_BE, countsRows } from './fit.ts';
import { FIELDS, type Field, meaningsOf, NAMED, squash } from './names.ts';
import { type Assignment, recognise } from './recognise.ts';

interface Sample {
  columns: Column[];
  records: unknown[];
  isJson: boolean;
}

export interface Layout {
  columns: Partial<Record<Field, Column>>;
  isJson: boolean;
  /**
   * Whether the file speaks the contract. Its rows then mean what they would over HTTP: an id that comes again is an
   * edit, and a value that cannot be read makes a bad row.
   */
  contract: boolean;
  /** Whether the product's name serves as its id. It is the more readable, and it unites sizes and colours. */
  productByName: boolean;
  /** Doubts that the user should hear of. */
  notes: string[];
}

const OWN_FIELDS = FIELDS.filter((field) => !['thumbs', 'scaleMin', 'scaleMax'].includes(field));

/** Works out from a file's first records which column is what. `map` holds the user's choices, '' for none. */
export function layoutOf({ columns, records, isJson }: Sample, map: Map<Field, string>): Layout {
  if (records.length === 0) return { columns: {}, isJson, contract: false, productByName: false, notes: [] };
  const profiles = columns.map((column) => profile(column, records));
  const given: Assignment = new Map(
    [...map].map(([field, name]) => [field, find(field, name, profiles, isJson)]),
  );
  const assignment = recognise(profiles, given);
  const isOwn = (field: Field) => squash(assignment.get(field)?.name ?? field) === squash(field);
  const own = (field: Field) => profiles.find(({ name }) => squash(name) === squash(field));

  const namesAreOwn = isOwn('id') && isOwn('text') && isOwn('rating');
  const isExact = own('productId')?.name === 'productId' && !given.has('productId');
  const contract = namesAreOwn && (isExact || (assignment.has('productId') && isOwn('productId')));
  for (const field of contract ? OWN_FIELDS : isExact ? (['productId'] as const) : []) {
    const column =
      own(field) ??
      (isJson && !assignment.has(field) ? profile({ name: field, path: [field] }, []) : undefined);
    // An `id` that keeps repeating is trusted to mean edits only beside the contract's very spelling.
    const isDoubtful = (field === 'id' && !isExact) || (field === 'type' && !isJson);
    if (!column || given.has(field) || isDoubtful) continue;
    for (const [other, taken] of assignment)
      if (taken === column && !given.has(other)) assignment.delete(other);
    assignment.set(field, column);
  }

  if (!contract) tidy(assignment, given, namesAreOwn);
  const notes = contract ? repeatedIdNotes(assignment, records) : [];
  if (assignment.get('rating') || given.has('rating')) assignment.delete('thumbs');
  if (!contract && !TEXT_FIELDS.some((field) => assignment.get(field))) {
    throw new InputError(
      `no column holds the text of reviews. Name it with --map text=COLUMN; ${listed(columns)}`,
    );
  }
  return {
    columns: Object.fromEntries(assignment),
    isJson,
    contract,
    productByName:
      !contract && !isExact && !given.has('productId') && (assignment.get('productName')?.filled ?? 0) >= 0.5,
    notes: [...notes, ...passedOverNotes(profiles, assignment)],
  };
}

function find(field: Field, name: string, profiles: Profile[], isJson: boolean): Profile | undefined {
  if (name === '') return undefined;
  const column =
    profiles.find((candidate) => candidate.name === name) ??
    profiles.find((candidate) => squash(candidate.name) === squash(name)) ??
    (isJson ? undefined : profiles[Number(name) - 1]);
  if (!column)
    throw new InputError(`--map ${field}: there is no column ${quoted(name)}; ${listed(profiles)}`);
  return column;
}

function listed(columns: Column[]): string {
  const names = columns.slice(0, 40).map(({ name }) => quoted(name));
  return `the columns are ${names.join(', ')}${columns.length > names.length ? ' and more' : ''}`;
}

function tidy(assignment: Assignment, given: Assignment, namesAreOwn: boolean): void {
  assignment.delete('type');
  if (!assignment.has('createdAt') && assignment.get('updatedAt') && !given.has('updatedAt')) {
    assignment.set('createdAt', assignment.get('updatedAt')).delete('updatedAt');
  }
  // Row numbers would make this file's reviews into edits of another file's.
  const id = assignment.get('id');
  if (id && !given.has('id') && !namesAreOwn && squash(id.name) === 'id' && countsRows(id))
    assignment.delete('id');
}

function repeatedIdNotes(assignment: Assignment, records: unknown[]): string[] {
  const [product, id] = [assignment.get('productId'), assignment.get('id')];
  if (!product || !id) return [];
  const keys = records
    .filter((record) => cellOf(record, id))
    .map((record) => `${cellOf(record, product)}\n${cellOf(record, id)}`);
  if (new Set(keys).size === keys.length) return [];
  return ['a row that repeats an id edits that review; if they are different reviews, give --map id='];
}

/** A column with a telling name that was left out for what it holds. */
function passedOverNotes(profiles: Profile[], assignment: Assignment): string[] {
  const used = new Set(assignment.values());
  return (['rating', 'createdAt', 'id'] as const).flatMap((field) => {
    const column = profiles.find(
      (each) => !used.has(each) && each.cells.length > 0 && (meaningsOf(each.name).get(field) ?? 0) >= NAMED,
    );
    if (assignment.has(field) || !column) return [];
    const cause =
      field === 'id'
        ? 'does not identify reviews'
        : `holds values such as ${quoted(column.cells.find((cell) => !COULD_BE[field](cell)))}`;
    return [`the column ${quoted(column.name)} is not used as ${field}: it ${cause}`];
  });
}
