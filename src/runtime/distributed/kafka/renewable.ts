interface Connectable {
  connect(): Promise<void>;
  disconnect(): Promise<void>;
}

/** Connects on first use, and starts afresh after a failure: kafkajs does not always get over one. */
export class Renewable<Client extends Connectable> {
  readonly #create: () => Client;
  #current?: { client: Client; connected: Promise<void>; users: number };
  #closed = false;

  constructor(create: () => Client) {
    this.#create = create;
  }

  async use<Result>(work: (client: Client) => Promise<Result>): Promise<Result> {
    if (this.#closed) throw new Error('the connection to Kafka is closed');
    this.#current ??= this.#connect();
    const held = this.#current;
    held.users++;
    try {
      await held.connected;
      return await work(held.client);
    } catch (error) {
      if (this.#current === held) this.#current = undefined;
      throw error;
    } finally {
      // Disconnecting under a user would be undone: kafkajs connects again for its next request.
      if (--held.users === 0 && this.#current !== held) void held.client.disconnect().catch(() => {});
    }
  }

  async close(): Promise<void> {
    const held = this.#current;
    this.#closed = true;
    this.#current = undefined;
    if (held?.users === 0) await held.client.disconnect().catch(() => {});
  }

  #connect() {
    const client = this.#create();
    return { client, connected: client.connect(), users: 0 };
  }
}
