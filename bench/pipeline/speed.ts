// npx tsx bench/pipeline/speed.ts [scaling] [profile] [commands] [routes] [subscribers] [memory] [--sizes 100,28000]
import { reportCommands } from './commands.ts';
import { parts } from './inputs.ts';
import { reportProfile } from './profile.ts';
import { reportScaling } from './scaling.ts';
import { reportMemory, reportRoutes, reportSubscribers } from './service.ts';

const REPORTS = {
  scaling: reportScaling,
  profile: reportProfile,
  commands: reportCommands,
  routes: reportRoutes,
  subscribers: reportSubscribers,
  memory: reportMemory,
};

for (const [name, report] of Object.entries(REPORTS)) {
  if (parts.length === 0 || parts.includes(name)) await report();
}
