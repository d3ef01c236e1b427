import type { Change } from '../../messages/change.ts';
import { RecordReader } from '../../pipeline/database/records.ts';
import { deadLetter } from '../../pipeline/dead-letter.ts';
import type { ReviewFeed } from '../../pipeline/ports.ts';
import type { Connections } from './connections.ts';
import type { Follower } from './kafka/follower.ts';
import type { Share } from './kafka/membership.ts';
import type { Outgoing } from './kafka/sender.ts';
import type { OwnTopic } from './own-topic.ts';
import { changeRecord, deadLetterRecord, readReview } from './records.ts';
import type { Topics } from './topics.ts';
import { Unsettled } from './unsettled.ts';

/** Small, because a drain must wait for several batches of every partition. */
const BATCH_REVIEWS = 256;

/** A partition of the reviews topic, or of the user's own. Its offset moves only after its opinions are durable. */
export function reviewFeed(
  share: Share,
  follower: Follower,
  connections: Connections,
  own?: OwnTopic,
): ReviewFeed {
  const { topics, reader, sender, outages } = connections;
  const { topic, partition, signal } = share;
  const unsettled = new Unsettled(topics, share);
  let abandoned = false;

  async function findOffset(): Promise<number> {
    const [committed] = await reader.committed(own?.groupId ?? topics.group('analyzer'), [share]);
    return committed >= 0 ? committed : (await reader.offsets([share], 'start'))[0];
  }

  async function* batches(): ReviewFeed['batches'] {
    const offset = await outages.persist('find where reviews were left', findOffset, signal).catch(() => 0);
    const records = new RecordReader(own?.rows);
    for await (const page of follower.follow({ topic, partition, offset }, BATCH_REVIEWS, signal)) {
      unsettled.add(page);
      yield {
        records: page.messages.map((message) => readReview(share, message, records)),
        position: String(page.next),
      };
    }
  }

  return {
    batches: batches(),
    async forward({ changes, deadLetters, position }) {
      if (abandoned) return;
      const records = changes.map((change) => fittingRecord(topics, change));
      records.push(...unsettled.settle(position, deadLetters));
      try {
        await outages.persist('send opinions', () => sender.send(records), signal);
        share.reach(Number(position));
      } catch {
        // The share is gone. Its next owner starts at this batch, so no later one may move the offset.
        abandoned = true;
      }
    },
  };
}

/** Only a topic that allows less than its declaration can be too small for a review's opinions. */
function fittingRecord(topics: Topics, change: Change): Outgoing {
  const record = changeRecord(topics, change);
  if (topics.fits(record)) return record;
  const value = JSON.stringify({ ...change, type: 'review', sentences: undefined, mentions: undefined });
  const cause = `its opinions are larger than max.message.bytes of ${record.topic}`;
  return deadLetterRecord(topics, deadLetter('analyzer', { origin: String(record.key), value }, cause));
}
