import { lastValueFrom, of } from 'rxjs';
import { admitRecords } from '../../src/pipeline/admit.ts';
import { analyzeEntries } from '../../src/pipeline/analyze.ts';
import { decodeChanges } from '../../src/pipeline/decode.ts';
import { ProductMemory } from '../../src/pipeline/loaded-products.ts';
import { Ranker } from '../../src/pipeline/ranker.ts';
import { RefreshBudget } from '../../src/pipeline/schedule.ts';
import { rankerSettings } from '../../src/pipeline/settings.ts';
import { Queries } from '../../src/queries/queries.ts';
import { MemoryStore } from '../../src/store/memory.ts';
import { plainAnalyzer } from '../support/opinions.ts';

/** The stages on a store in memory, driven a step at a time by a clock that the test owns. */
export class Driver {
  store = new MemoryStore();
  queries = new Queries(this.store);
  published = [];
  deadLetters = [];
  retired = [];
  time = Date.UTC(2027, 0, 1);
  offset = 0;

  constructor({ settings = {}, analyzer = plainAnalyzer, cacheBytes = 2 ** 28 } = {}) {
    Object.assign(this, { analyzer, cacheBytes });
    this.restart(settings);
  }

  /** A new ranker that has only the store to go by. */
  restart(settings = this.settings, recovery = undefined) {
    this.settings = settings;
    const commit = async (committed) => {
      const { writes, publications = [], deadLetters = [], retired = [] } = committed;
      this.committed?.(committed);
      this.store.write(writes);
      this.published.push(...publications);
      this.deadLetters.push(...deadLetters);
      this.retired.push(...retired);
    };
    this.memory = new ProductMemory(this.cacheBytes);
    this.ranker = new Ranker(
      { tables: this.store, commit, recovery, keepsLog: this.keepsLog },
      {
        settings: rankerSettings(settings),
        memory: this.memory,
        budget: new RefreshBudget(),
        monitor: {},
        now: () => this.time,
      },
    );
  }

  /** Takes messages (or raw strings) as far as the opinions log. */
  async analyze(messages) {
    const records = messages.map((message) => ({
      value: typeof message === 'string' ? message : JSON.stringify(message),
      acceptedAt: this.time,
      offset: ++this.offset,
      origin: `reviews@${this.offset}`,
    }));
    const stages = of({ records, position: '' }).pipe(admitRecords(), analyzeEntries(this.analyzer));
    const { changes, deadLetters } = await lastValueFrom(stages);
    this.deadLetters.push(...deadLetters);
    return changes.map((change) => JSON.stringify(change));
  }

  async apply(values, batch = {}) {
    const records = values.map((value, index) => ({ value, origin: `opinions@${index}` }));
    await this.ranker.apply(
      await lastValueFrom(of({ records, position: '', lag: 0, ...batch }).pipe(decodeChanges())),
    );
  }

  async refresh() {
    await this.ranker.settled();
    while (this.ranker.hasPending) {
      this.time += 20_000;
      await this.ranker.refreshDue();
    }
  }

  async send(messages) {
    await this.apply(await this.analyze(messages));
    await this.refresh();
    return this;
  }

  last(type, productId = 'kettle') {
    return this.published.findLast((message) => message.type === type && message.productId === productId);
  }

  /** Everything in the reviews table, as text. */
  async storedText(productId = 'kettle') {
    const pages = [];
    for await (const page of this.store.scan(`reviews:${productId}`)) pages.push(page);
    return JSON.stringify(pages);
  }
}
