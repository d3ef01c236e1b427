// npx tsx bench/pipeline/speed.ts [targets] [commands] [routes] [subscribers] [memory] [--sizes 100,28000]
import { reportCommands, reportTargets } from './commands.ts';
import { parts } from './inputs.ts';
import { reportMemory, reportRoutes, reportSubscribers } from './service.ts';

const REPORTS = {
  targets: reportTargets,
  commands: reportCommands,
  routes: reportRoutes,
  subscribers: reportSubscribers,
  memory: reportMemory,
};

for (const [name, report] of Object.entries(REPORTS)) {
  if (parts.length === 0 || parts.includes(name)) await report();
}
