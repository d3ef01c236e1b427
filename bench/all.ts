// Every figure in the docs, one benchmark after another: npm run bench -- [--data DIR] [--python PATH]
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

const RUNS = [
  'pipeline/speed.ts',
  'language/quality.ts',
  'language/speed.ts',
  'languages/quality.ts',
  'languages/speed.ts',
  'ranking/quality.ts',
  'ranking/quality.ts hotels --analyzer classic',
  'ranking/speed.ts',
  'taxonomy/speed.ts',
  'explanations/quality.ts',
  'explanations/speed.ts',
  'themes/quality.ts',
  'themes/speed.ts',
  'summaries/quality.ts',
  'summaries/quality.ts --split test',
  'summaries/robustness.ts',
  'summaries/speed.ts',
  'alerts/quality.ts',
  'alerts/speed.ts',
  'intake/quality.ts',
  'intake/speed.ts',
  'imports/speed.ts',
  'kafka/quality.ts',
  'kafka/speed.ts',
  'kafka/speed.ts million',
];

const failed = RUNS.filter((run) => {
  const [script, ...args] = run.split(' ');
  console.log(`## bench/${run}\n`);
  const command = ['--import', 'tsx', join(import.meta.dirname, script), ...args, ...process.argv.slice(2)];
  return spawnSync(process.execPath, command, { stdio: 'inherit' }).status !== 0;
});
if (failed.length > 0) {
  console.error(`Failed: ${failed.join(', ')}`);
  process.exitCode = 1;
}
