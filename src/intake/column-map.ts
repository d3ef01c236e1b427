import { UsageError } from '../messages/errors.ts';
import { MAX_ATTRIBUTE_NAME_LENGTH, MAX_ATTRIBUTES } from '../messages/limits.ts';
import { BODY_FIELDS } from './columns/claims.ts';
import { FIELDS, type Field } from './columns/names.ts';
import type { BodyField } from './columns/prose.ts';
import type { NameOption } from './option-names.ts';
import { quoted } from './values/cell.ts';

/** The columns that a user has named. An empty name leaves a field or an attribute unread. */
export interface ColumnMap {
  map: Map<Field, string>;
  moreProse: [BodyField, string][];
  attributes: {
    chosen: Map<string, string>;
    /** Whether further ones are looked for. */
    areFound: boolean;
  };
}

const FIELD_NAMES = new Map<string, Field>([
  ...FIELDS.map((field) => [field.toLowerCase(), field] as const),
  ['product', 'productId'],
  ['date', 'createdAt'],
]);
const PAIR = /^(\w+)(?:\.([^=]+)|(\+))?=(.*)$/s;

/** Reads `field=column`, `text+=column`, `attributes.name=column` and `attributes=`, alone or between commas. */
export function parseColumnMap(written: string[], option: NameOption): ColumnMap {
  const columns: ColumnMap = {
    map: new Map(),
    moreProse: [],
    attributes: { chosen: new Map(), areFound: true },
  };
  const { map, moreProse, attributes } = columns;
  for (const pair of written.flatMap((text) => text.split(/,(?=\w+(?:\.[^=,]+|\+)?=)/))) {
    const [, name = '', label, plus, column = ''] = PAIR.exec(pair) ?? [];
    const field = FIELD_NAMES.get(name.toLowerCase());
    const body = BODY_FIELDS.find((each) => each === field);
    const refuse = (cause: string) => new UsageError(`${option('map', quoted(pair))} ${cause}`);
    if (name === 'attributes' && label) {
      if (label.length > MAX_ATTRIBUTE_NAME_LENGTH || label === 'language')
        throw refuse(
          `needs another name: not "language", and of ${MAX_ATTRIBUTE_NAME_LENGTH} characters at most`,
        );
      attributes.chosen.set(label, column);
      if ([...attributes.chosen.values()].filter(Boolean).length > MAX_ATTRIBUTES)
        throw refuse(`is past the limit of ${MAX_ATTRIBUTES} attributes`);
    } else if (pair === 'attributes=') attributes.areFound = false;
    else if (body && plus && column) moreProse.push([body, column]);
    else if (field && !plus && !label) map.set(field, column);
    else
      throw refuse(
        `is not field=column, text+=column or attributes.name=column; the fields are ${FIELDS.join(', ')}`,
      );
  }
  return columns;
}
