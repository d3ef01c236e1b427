/** A value that is turned into text or bytes only if a store needs them. It must not change. */
export class Lazy<Value = unknown> {
  readonly value: Value;
  readonly #encode: (value: never) => string | Buffer;

  constructor(value: Value, encode: (value: Value) => string | Buffer) {
    this.value = value;
    this.#encode = encode;
  }

  encoded(): string | Buffer {
    return this.#encode(this.value as never);
  }
}

/** Bytes are a short list in MessagePack. Only a store in memory gives back a value that it has not encoded. */
export type Stored = string | Buffer | Lazy;

export function encoded(stored: Stored): string | Buffer {
  return stored instanceof Lazy ? stored.encoded() : stored;
}

/** What a store gives back for its bytes. A short list in MessagePack begins with a byte that no UTF-8 text does. */
export function storedOf(bytes: Buffer): string | Buffer {
  return bytes[0] >> 4 === 9 ? bytes : bytes.toString();
}
