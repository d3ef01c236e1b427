/** Imports for a program that reaches only Kafka. What is held is read from the topics, so it waits for no worker. */
import { Imports } from '../../imports/imports.ts';
import { Ledger } from '../../ledger/ledger.ts';
import type { HeldProduct } from '../../messages/imports.ts';
import { MemoryStore } from '../../store/memory.ts';
import { SILENT } from './client.ts';
import { type Connections, connectKafka } from './connections.ts';
import { editLog } from './edit-log.ts';
import type { DistributedOptions } from './options.ts';
import { patiently } from './patiently.ts';
import { committedBy, pendingRecords } from './pending.ts';
import { readChanges, readRetired } from './records.ts';
import { publicationsIn } from './subscription.ts';

/** Saying what each row does would take the whole of its partition, so only a preview does. */
class UncountedImports extends Imports {
  override async send(...[submissions]: Parameters<Imports['send']>): Promise<undefined> {
    await this.submit(submissions);
  }
}

export async function openImports(
  options: DistributedOptions,
): Promise<{ imports: Imports; close(): Promise<void> }> {
  const connections = await connectKafka(options, ['reviews', 'opinions', 'rankings', 'imports'], SILENT);
  const { submit, close, topics } = connections;
  const imports = new UncountedImports({
    submit,
    imports: editLog(connections, 'imports'),
    pending: () =>
      pendingRecords(connections, (places) => committedBy(connections, topics.group('ranker'), places)),
    products: () => patiently(connections, 'read the rankings', () => publishedProducts(connections)),
    storeOf: (productIds) =>
      patiently(connections, 'read the opinions', () => rebuilt(connections, productIds)),
  });
  return { imports, close };
}

async function publishedProducts({ topics, reader }: Connections): Promise<HeldProduct[]> {
  const products: HeldProduct[] = [];
  for (const place of topics.places('rankings')) {
    const latest = new Map<string, HeldProduct>();
    for await (const messages of reader.retained(place)) {
      const lastOfEach = new Map(messages.map((message) => [String(message.key), message]));
      for (const message of publicationsIn([...lastOfEach.values()])) {
        if (message.type !== 'ranking') continue;
        const { productId, ratingScale, reviews } = message;
        latest.set(productId, { productId, ...(reviews > 0 && { ratingScale }) });
      }
    }
    for (const product of latest.values()) products.push(product);
  }
  return products;
}

/** Some products' reviews, as a ranker with an empty Redis would rebuild them. */
async function rebuilt(
  { topics, reader }: Connections,
  productIds: ReadonlySet<string>,
): Promise<MemoryStore> {
  const store = new MemoryStore();
  const ledger = new Ledger(store);
  const partitions = new Set(
    Array.from(productIds, (productId) => topics.placeOf('opinions', productId).partition),
  );
  for (const place of topics.places('opinions').filter(({ partition }) => partitions.has(partition))) {
    for await (const messages of reader.retained(place)) {
      const versions = readChanges(place, messages)
        .filter((record) => 'heading' in record)
        .filter(({ heading }) => productIds.has(heading.productId));
      const retired = readRetired(messages).filter(({ productId }) => productIds.has(productId));
      store.write((await ledger.restore(versions, retired)).writes);
    }
  }
  for await (const { writes } of ledger.sweep(Date.now())) store.write(writes);
  return store;
}
