// npx tsx bench/pipeline/speed.ts [scaling] [profile] [commands] [library] [served] [sources] [subscribers] [memory]
//   [--sizes 100,28000]
import { reportCommands, reportLibrary } from './commands.ts';
import { parts } from './inputs.ts';
import { reportProfile } from './profile.ts';
import { reportScaling } from './scaling.ts';
import { reportServed } from './served.ts';
import { reportMemory, reportSubscribers } from './service.ts';
import { reportSources } from './sources.ts';

const REPORTS = {
  scaling: reportScaling,
  profile: reportProfile,
  commands: reportCommands,
  library: reportLibrary,
  served: reportServed,
  sources: reportSources,
  subscribers: reportSubscribers,
  memory: reportMemory,
};

for (const [name, report] of Object.entries(REPORTS)) {
  if (parts.length === 0 || parts.includes(name)) await report();
}
