// Prints each product's leading aspects: the current ones first, then every change.
//   node examples/kafka-subscriber.js localhost:9092 [TOPIC_PREFIX]
import { randomUUID } from 'node:crypto';
import kafkajs from 'kafkajs';

const [brokers = 'localhost:9092', prefix = 'aspectrank'] = process.argv.slice(2);
const kafka = new kafkajs.Kafka({ brokers: brokers.split(','), logLevel: kafkajs.logLevel.NOTHING });

// A new group starts at the beginning of the compacted topic, which holds every product's latest ranking.
const consumer = kafka.consumer({ groupId: `subscriber-${randomUUID()}` });
await consumer.connect();
await consumer.subscribe({ topic: `${prefix}.rankings`, fromBeginning: true });

const versions = new Map();
await consumer.run({
  autoCommit: false,
  async eachMessage({ message }) {
    const { productId, version, reviews, aspects } = JSON.parse(message.value);
    // A message can come twice; its version tells.
    if (version <= (versions.get(productId) ?? 0)) return;
    versions.set(productId, version);
    console.log(JSON.stringify({ productId, reviews, leading: aspects.slice(0, 3).map(({ id }) => id) }));
  },
});
