/** Takes a record out of what Debezium, Kafka Connect and a schema registry put around it. */
import { isObject } from '../../intake/columns/column.ts';
import { parseJson, parseMessage } from '../../messages/json.ts';

export type Row = Record<string, unknown>;

export type Unwrapped =
  /** JSON that had nothing around it. */
  | { kind: 'plain'; value: unknown }
  | { kind: 'row'; row: Row; before?: Row }
  /** The row is as much as the database kept of it. */
  | { kind: 'deletion'; row: Row }
  | { kind: 'unreadable'; cause: string };

/** A zero, then the schema's number in four bytes. */
const PREFIX_BYTES = 5;
/** Each cell looks through a schema's fields, so only so many are. */
const MOST_FIELDS = 500;

/** A record's text. Behind a registry's prefix that is the JSON, or else all the bytes in base64, with the cause. */
export function textOfRecord(bytes: Buffer): { text: string; hadPrefix?: true; cause?: string } {
  if (bytes[0] !== 0 || bytes.length < PREFIX_BYTES) return { text: bytes.toString() };
  const text = bytes.toString('utf8', PREFIX_BYTES);
  if (/^\s*\{\s*["}]/.test(text)) return { text, hadPrefix: true };
  return {
    text: bytes.toString('base64'),
    cause:
      `it is Avro or Protobuf (schema ${bytes.readUInt32BE(1)} of a registry), and only JSON is read. ` +
      'Have the producer write JSON or JSON Schema. The value is kept in base64',
  };
}

export function unwrap(json: string): Unwrapped {
  const { value, cause } = parseMessage(json);
  if (cause !== undefined) return { kind: 'unreadable', cause };
  if (!isObject(value)) return { kind: 'plain', value };

  const hasSchema = 'payload' in value && 'schema' in value && Object.keys(value).length === 2;
  const [payload, schema] = hasSchema ? [value.payload, value.schema] : [value];
  if (payload === null) return { kind: 'deletion', row: {} };
  if (!isObject(payload)) return { kind: 'plain', value: payload };
  if (
    typeof payload.op === 'string' &&
    ('after' in payload || 'before' in payload || isObject(payload.source))
  )
    return fromEnvelope(payload, schema);
  if (!hasSchema && !('__deleted' in payload || '__op' in payload)) return { kind: 'plain', value };
  const row = rowOf(payload, schema) ?? {};
  return String(row.__deleted) === 'true' || row.__op === 'd'
    ? { kind: 'deletion', row }
    : { kind: 'row', row };
}

function fromEnvelope(envelope: Row, schema: unknown): Unwrapped {
  const [before, after] = ['before', 'after'].map((side) => rowOf(envelope[side], fieldOf(schema, side)));
  if (envelope.op === 'd') return { kind: 'deletion', row: before ?? {} };
  if (after) return { kind: 'row', row: after, before };
  const cause =
    envelope.op === 't'
      ? 'it says that the table was truncated, which names no review. Delete the products to follow it'
      : `it is a change event with no row (op ${JSON.stringify(envelope.op).slice(0, 20)})`;
  return { kind: 'unreadable', cause };
}

/** MongoDB's connector writes a document as JSON in a string. */
function rowOf(value: unknown, schema: unknown): Row | undefined {
  const row = typeof value === 'string' ? parseJson(value).value : value;
  if (!isObject(row)) return undefined;
  return Object.fromEntries(
    Object.entries(row).map(([name, cell]) => [name, plainValue(cell, fieldOf(schema, name))]),
  );
}

function fieldOf(schema: unknown, name: string): Row | undefined {
  const fields = isObject(schema) && Array.isArray(schema.fields) ? schema.fields : [];
  return fields.slice(0, MOST_FIELDS).find((field) => isObject(field) && field.field === name);
}

/** Connect writes a decimal as its digits' bytes in base64, and MongoDB an id or a date as `{"$date": …}`. */
function plainValue(cell: unknown, field: Row | undefined): unknown {
  if (typeof cell === 'string' && field?.name === 'org.apache.kafka.connect.data.Decimal')
    return decimal(cell, isObject(field.parameters) ? field.parameters.scale : 0);
  if (!isObject(cell)) return cell;
  const keys = Object.keys(cell);
  if (keys.length === 2 && typeof cell.value === 'string' && typeof cell.scale === 'number')
    return decimal(cell.value, cell.scale);
  return keys.length === 1 && keys[0].startsWith('$') ? plainValue(cell[keys[0]], undefined) : cell;
}

/** One that is too long for a number stays as it came. */
function decimal(base64: string, scale: unknown): unknown {
  const bytes = Buffer.from(base64, 'base64');
  return bytes.length >= 1 && bytes.length <= 6
    ? bytes.readIntBE(0, bytes.length) / 10 ** Number(scale)
    : base64;
}
