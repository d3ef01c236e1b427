import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { MAIN } from '../../test/support/main.ts';

export const ASPECTRANK = [process.execPath, MAIN];

/** Runs a command to its end under GNU time, start-up included, with its output going to a file. */
export async function timed(
  command: string[],
  output = '/dev/null',
): Promise<{ seconds: number; cpuSeconds: number; peakMb: number }> {
  const script = 'out=$1; shift; exec time --format "%e %U %S %M" "$@" >"$out"';
  const child = spawn('bash', ['-c', script, 'timed', output, ...command], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const [chunks, [code]] = await Promise.all([child.stderr.toArray(), once(child, 'close')]);
  const report = Buffer.concat(chunks).toString().trimEnd();
  if (code !== 0) throw new Error(`${command.join(' ')} failed:\n${report}`);
  const [seconds, user, system, peakKb] = report
    .slice(report.lastIndexOf('\n') + 1)
    .split(' ')
    .map(Number);
  return { seconds, cpuSeconds: user + system, peakMb: peakKb / 1024 };
}

export async function timedCall(call: () => Promise<unknown>): Promise<{ seconds: number }> {
  const started = performance.now();
  await call();
  return { seconds: (performance.now() - started) / 1000 };
}

/** What a running process has used so far. Linux only. */
export function usageOf(pid: number): { cpuSeconds: number; heldMb: number; peakMb: number } {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 13);
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  const megabytes = (name: string) => Number(new RegExp(`${name}:\\s+(\\d+)`).exec(status)?.[1]) / 1024;
  // Anonymous memory leaves out the pages of mapped files, which the system can take back.
  return {
    cpuSeconds: (Number(user) + Number(system)) / 100,
    heldMb: megabytes('RssAnon'),
    peakMb: megabytes('VmHWM'),
  };
}

/** The CPU time that this process spends on some work. */
export function cpuMs(work: () => unknown): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}
