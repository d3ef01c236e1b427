import { UsageError } from '../messages/errors.ts';
import type { RatingScale } from '../messages/review.ts';
import { type ColumnMap, parseColumnMap } from './column-map.ts';
import { asFlag, type NameOption } from './option-names.ts';
import { quoted } from './values/cell.ts';
import { DATE_ORDERS, type DateOrder } from './values/date.ts';
import { parseScale } from './values/rating.ts';

/** Options as the user types them. */
export interface IntakeOptions {
  /** The product of a file that has no product column. */
  product?: string;
  /**
   * Each `field=column`, or `field=` to leave a field unread. `text+=column` reads a further column of prose,
   * `attributes.name=column` keeps a label, and `attributes=` keeps none but those.
   */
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
export interface Choices extends ColumnMap {
  scale?: RatingScale;
  dateOrder?: DateOrder;
  encoding?: string;
  sheet?: string;
  option: NameOption;
  note(text: string): void;
}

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
  return { ...parseColumnMap(options.map ?? [], option), scale, dateOrder, encoding, sheet, option, note };
}
