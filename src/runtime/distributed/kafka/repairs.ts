/** What kafkajs 2.2.4 lacks. It is no longer maintained, so its version is pinned and its faults mended here. */
import { createRequire } from 'node:module';
import kafkajs, { type KafkaMessage } from 'kafkajs';

const require = createRequire(import.meta.url);

interface BatchContext {
  firstOffset: string;
  lastOffsetDelta: number;
  producerId: string;
  inTransaction: boolean;
  isControlBatch: boolean;
}

export type FetchedMessage = KafkaMessage & { isControlRecord: boolean; batchContext: BatchContext };

export interface AbortedTransaction {
  producerId: string;
  firstOffset: string;
}

/** The broker lists aborted transactions in the order of their ends, which kafkajs takes for that of their starts. */
export function withoutAborted(
  messages: readonly FetchedMessage[],
  aborted: readonly AbortedTransaction[],
): FetchedMessage[] {
  const toCome = aborted.toSorted((a, b) => Number(b.firstOffset) - Number(a.firstOffset));
  const aborting = new Set<string>();
  return messages.filter(({ offset, batchContext: { producerId, inTransaction, isControlBatch } }) => {
    while (Number(toCome.at(-1)?.firstOffset) <= Number(offset)) {
      aborting.add(toCome[toCome.length - 1].producerId);
      toCome.pop();
    }
    if (isControlBatch) aborting.delete(producerId);
    return !(inTransaction && aborting.has(producerId));
  });
}

export function repairKafkajs(): void {
  if (kafkajs.CompressionCodecs[kafkajs.CompressionTypes.ZSTD] === zstd) return;
  addCodecs();
  stopIdleTimer();
  connectOnce();
  revealEmptyBatches();
}

const zstd = () => ({
  decompress: (bytes: Buffer) => Buffer.from((require('fzstd') as typeof import('fzstd')).decompress(bytes)),
});

/** Users' producers compress as they like. Each codec loads when it is first met. */
function addCodecs(): void {
  const { CompressionCodecs: codecs, CompressionTypes: types } = kafkajs;
  codecs[types.Snappy] = () => require('kafkajs-snappy')();
  codecs[types.LZ4] = () => new (require('@2l/kafkajs-lz4'))().codec();
  codecs[types.ZSTD] = zstd;
}

/** Each connection otherwise wakes every millisecond to look at an empty queue. */
function stopIdleTimer(): void {
  const { prototype } = require('kafkajs/src/network/requestQueue/index.js');
  const schedule: () => void = prototype.scheduleCheckPendingRequests;
  prototype.scheduleCheckPendingRequests = function (this: { pending: unknown[] }) {
    if (this.pending.length > 0) schedule.call(this);
  };
}

/** Requests that find a connection closed otherwise each open a socket, and all but one are never closed. */
function connectOnce(): void {
  const { prototype } = require('kafkajs/src/network/connection.js');
  const connect: () => Promise<boolean> = prototype.connect;
  prototype.connect = function (this: { connecting?: Promise<boolean> }) {
    this.connecting ??= connect.call(this).finally(() => {
      this.connecting = undefined;
    });
    return this.connecting;
  };
}

/**
 * Compaction can leave a batch with no records. kafkajs says nothing of it, so a reader would fetch it for
 * ever. A stand-in control record carries its offsets out of the decoder.
 */
function revealEmptyBatches(): void {
  const path = require.resolve('kafkajs/src/protocol/recordBatch/v0/decoder.js');
  const decode: (bytes: unknown) => Promise<BatchContext & { records: unknown[] }> = require(path);
  (require.cache[path] as NodeJS.Module).exports = async (bytes: unknown) => {
    const batch = await decode(bytes);
    if (batch.records.length > 0) return batch;
    return { ...batch, records: [{ offset: batch.firstOffset, isControlRecord: true, batchContext: batch }] };
  };
}
