import { UsageError } from '../messages/errors.ts';
import type { RatingScale } from '../messages/review.ts';
import { FIELDS, type Field } from './columns/names.ts';
import { asFlag, type NameOption } from './option-names.ts';
import { quoted } from './values/cell.ts';
import { DATE_ORDERS, type DateOrder } from './values/date.ts';
import { parseScale } from './values/rating.ts';

/** Options as the user types them. */
export interface IntakeOptions {
  /** The product of a file that has no product column. */
  product?: string;
  /** Each `field=column`, or `field=` to leave a field unread. */
  map?: string[];
  /** Such as `1-10`. */
  scale?: string;
  /** `dmy`, `mdy` or `ymd`. */
  dateOrder?: string;
  encoding?: string;
  sheet?: string;
  /** Hears how the file was understood, and of values that were left out. */
  onNote?(text: string): void;
  /** As flags, unless given. */
  nameOption?: NameOption;
}

/** The options, checked and parsed. */
export interface Choices {
  map: Map<Field, string>;
  scale?: RatingScale;
  dateOrder?: DateOrder;
  encoding?: string;
  sheet?: string;
  option: NameOption;
  note(text: string): void;
}

const FIELD_NAMES = new Map<string, Field>([
  ...FIELDS.map((field) => [field.toLowerCase(), field] as const),
  ['product', 'productId'],
  ['date', 'createdAt'],
]);

export function choicesOf(options: IntakeOptions): Choices {
  const { encoding, sheet, nameOption: option = asFlag, onNote: note = () => {} } = options;
  const scale = parseScale(options.scale);
  if (options.scale !== undefined && !scale) {
    throw new UsageError(
      `${option('scale', quoted(options.scale))} is not a scale; write the lowest and highest rating, as in 1-10`,
    );
  }
  const dateOrder = DATE_ORDERS.find((order) => order === options.dateOrder?.toLowerCase());
  if (options.dateOrder !== undefined && !dateOrder) {
    throw new UsageError(`${option('dateOrder')} must be one of ${DATE_ORDERS.join(', ')}`);
  }
  try {
    new TextDecoder(encoding);
  } catch {
    throw new UsageError(`${option('encoding', quoted(encoding))} is unknown; try windows-1252 or utf-16le`);
  }
  const pairs = (options.map ?? []).flatMap((text) => text.split(/,(?=\w+=)/));
  const map = new Map(pairs.map((pair) => parsePair(pair, option)));
  return { map, scale, dateOrder, encoding, sheet, option, note };
}

function parsePair(pair: string, option: NameOption): [Field, string] {
  const [, name = '', column = ''] = /^(\w+)=(.*)$/s.exec(pair) ?? [];
  const field = FIELD_NAMES.get(name.toLowerCase());
  if (!field)
    throw new UsageError(
      `${option('map', quoted(pair))} is not field=column; the fields are ${FIELDS.join(', ')}`,
    );
  return [field, column];
}
