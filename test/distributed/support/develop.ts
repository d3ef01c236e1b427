/** `npm run servers [KAFKA_PORT [REDIS_PORT]]`: the tests' broker and Redis, until Ctrl-C removes them. */
import { once } from 'node:events';
import { startBroker, startRedis } from './servers.ts';

const [kafkaPort = 9092, redisPort = 6379] = process.argv.slice(2).map(Number);
const servers = await Promise.all([startBroker({ port: kafkaPort }), startRedis({ port: redisPort })]);
console.log(`export ASPECTRANK_KAFKA=${servers[0].address} ASPECTRANK_REDIS=redis://${servers[1].address}`);
await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
await Promise.all(servers.map((server) => server.remove()));
