/** What the topics say was published from a partition. It is what an emptied Redis is brought back to. */
import { z } from 'zod';
import { Alert, withoutWords } from '../../messages/alert.ts';
import { Ranking } from '../../messages/ranking.ts';
import { type Catalogue, Themes } from '../../messages/themes.ts';
import type { Recovery } from '../../pipeline/ports.ts';
import type { Write } from '../../store/store.ts';
import type { Connections } from './connections.ts';
import { jsonOf, serialOf } from './records.ts';
import { OPEN_ALERTS } from './state.ts';
import { PUBLISHED_TOPICS } from './topics.ts';

const Versioned = z.object({ productId: Ranking.shape.productId, version: Ranking.shape.version });
const Catalogued = Themes.pick({ productId: true, catalogue: true });

/** The serial of the last record of each published topic, by the topic's name. */
export async function lastSerials(
  { topics, reader }: Connections,
  partition: number,
): Promise<Map<string, number>> {
  const serials = PUBLISHED_TOPICS.map(async (published) => {
    const topic = topics.name(published);
    const last = await reader.last({ topic, partition });
    return [topic, last ? serialOf(last) : 0] as const;
  });
  return new Map(await Promise.all(serials));
}

export async function readRecovery(
  { topics, reader }: Connections,
  partition: number,
  state: readonly Write[],
): Promise<Recovery> {
  const versions = new Map<string, number>();
  for await (const messages of reader.retained({ topic: topics.name('rankings'), partition })) {
    for (const { value } of messages) {
      const { data } = Versioned.safeParse(jsonOf(value));
      if (data) versions.set(data.productId, Math.max(data.version, versions.get(data.productId) ?? 0));
    }
  }

  const alerts = new Map<string, Alert[]>();
  const recall = (json: Write[2] | null) => {
    const { data } = Alert.safeParse(jsonOf(json));
    if (!data) return;
    const others = alerts.get(data.productId)?.filter(({ id }) => id !== data.id) ?? [];
    // The reviews that it quoted may have been deleted since.
    alerts.set(data.productId, [...others, withoutWords(data)]);
  };
  for (const [table, , json] of state) if (table === OPEN_ALERTS) recall(json);
  for await (const messages of reader.retained({ topic: topics.name('alerts'), partition })) {
    for (const { value } of messages) recall(value);
  }

  const catalogues = new Map<string, Catalogue>();
  for await (const messages of reader.retained({ topic: topics.name('themes'), partition })) {
    for (const { value } of messages) {
      const { data } = Catalogued.safeParse(jsonOf(value));
      if (data) catalogues.set(data.productId, data.catalogue);
    }
  }
  return { versions, alerts, catalogues };
}
