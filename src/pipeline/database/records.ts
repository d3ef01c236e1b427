import { isObject } from '../../intake/columns/column.ts';
import { isBlank, quoted } from '../../intake/values/cell.ts';
import { type Acceptance, accept, isCommand } from '../../messages/incoming.ts';
import { messageOf, type RowOptions } from './row.ts';
import { type Row, textOfRecord, type Unwrapped, unwrap } from './unwrap.ts';

/** What Debezium writes for a long value that an update left as it was. */
const UNAVAILABLE = '__debezium_unavailable_value';
const FULL_ROWS = 'In PostgreSQL, give the table REPLICA IDENTITY FULL';

/** Reads the records of one partition, in order. With `options`, plain JSON too is a row and not a message. */
export class RecordReader {
  readonly #options: RowOptions | undefined;
  /** Debezium follows a delete event with a tombstone of the same key, which says nothing new. */
  #lastDeleted: Buffer | null | undefined;

  constructor(options?: RowOptions) {
    this.#options = options;
  }

  /** A record's text, for a dead letter, and the submissions that it stands for. A tombstone has no value. */
  read(value: Buffer | null, key?: Buffer | null): { value: string; accepted: Acceptance[] } {
    const { text = '', hadPrefix = false, cause = undefined } = value ? textOfRecord(value) : {};
    if (cause) return { value: text, accepted: [{ cause }] };
    const content: Unwrapped = value ? unwrap(text) : { kind: 'deletion', row: {} };
    const isBare = content.kind === 'deletion' && Object.keys(content.row).length === 0;
    const isRepeat = isBare && key && this.#lastDeleted?.equals(key);
    this.#lastDeleted = content.kind === 'deletion' ? key : undefined;
    return { value: text, accepted: isRepeat ? [] : this.#accept(content, key, hadPrefix) };
  }

  #accept(content: Unwrapped, key: Buffer | null | undefined, hadPrefix: boolean): Acceptance[] {
    if (content.kind === 'unreadable') return [{ cause: content.cause }];
    if (content.kind === 'plain') {
      const isRow = isObject(content.value) && (hadPrefix || this.#options !== undefined);
      return isRow
        ? this.#accept({ kind: 'row', row: content.value as Row }, key, false)
        : [accept(content.value)];
    }
    if (!this.#options && isCommand(content.row)) return [accept(content.row)];
    const ofKey = rowInKey(key);
    const message = this.#messageOf(content.row, ofKey);
    if (content.kind === 'deletion' || message.deleted) return [deletionOf(message, key)];

    const [unavailable] = Object.entries(message).find(([, cell]) => cell === UNAVAILABLE) ?? [];
    if (unavailable)
      return [{ cause: `${unavailable}: the database left out this unchanged value. ${FULL_ROWS}` }];
    const review = accept(message);
    if (!review.submission || !content.before) return [review];
    // A review that moves to another product or source leaves the one that it had.
    const before = this.#messageOf(content.before, ofKey);
    const hasMoved = ['productId', 'source', 'id'].some(
      (field) => isGiven(before[field]) && before[field] !== message[field],
    );
    const deletion = hasMoved ? deletionOf(before, key) : undefined;
    return deletion?.submission ? [deletion, review] : [review];
  }

  #messageOf(row: Row, ofKey: Row): Row {
    const missing = Object.entries(ofKey).filter(([name]) => !isGiven(row[name]));
    return messageOf({ ...row, ...Object.fromEntries(missing) }, this.#options);
  }
}

/** The columns of the primary key. A key that is a plain string or number is not taken for any. */
function rowInKey(key: Buffer | null | undefined): Row {
  const content = key ? unwrap(textOfRecord(key).text) : undefined;
  if (content?.kind === 'row') return content.row;
  return content?.kind === 'plain' && isObject(content.value) ? content.value : {};
}

/** For a column that it did not keep of a deleted row, Debezium writes null, "" or 0. */
function isGiven(cell: unknown): boolean {
  return !isBlank(cell) && cell !== 0;
}

/** The row's own times are those of its last edit, so the deletion goes by its arrival. */
function deletionOf({ productId, id, source }: Row, key: Buffer | null | undefined): Acceptance {
  if (isGiven(productId) && !isBlank(id)) return accept({ productId, id, source, deleted: true });
  const named = key ? `its key is ${quoted(textOfRecord(key).text)}` : 'it has no key';
  return {
    cause:
      `a deletion must name its review by productId and id, in the row or in a key of JSON; ${named}. ` +
      `${FULL_ROWS}, or add the product to Debezium's message.key.columns`,
  };
}
