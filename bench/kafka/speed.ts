/** npx tsx bench/kafka/speed.ts [ranker] [service] [latency] [memory] [commands] [million] [--data DIR] [--python PATH] */
import { reportCommands } from './commands.ts';
import { parts } from './inputs.ts';
import { reportLatency } from './latency.ts';
import { reportMemory } from './memory.ts';
import { reportMillion } from './million.ts';
import { broker, redisServer } from './rig.ts';
import { reportRanker, reportService } from './throughput.ts';

const REPORTS = {
  ranker: reportRanker,
  service: reportService,
  latency: reportLatency,
  memory: reportMemory,
  commands: reportCommands,
  million: reportMillion,
};
const wanted = parts.length > 0 ? parts : ['ranker', 'service', 'latency', 'memory', 'commands'];

try {
  for (const [name, report] of Object.entries(REPORTS)) if (wanted.includes(name)) await report();
} finally {
  await Promise.all([broker.remove(), redisServer.remove()]);
}
