/** Records as Debezium, Kafka Connect and a schema registry's serialiser write them. */
export const envelope = (op, before, after) => ({
  before,
  after,
  source: { connector: 'postgresql', table: 'reviews', ts_ms: 1_700_000_000_000 },
  op,
  ts_ms: 1_700_000_000_100,
});

export const withSchema = (payload) => ({ schema: { type: 'struct', fields: [], optional: false }, payload });

/** The schema's number has a byte that is not valid UTF-8. */
export const behindPrefix = (value) =>
  Buffer.concat([Buffer.from([0, 0, 1, 0x86, 0xa1]), Buffer.from(JSON.stringify(value))]);
