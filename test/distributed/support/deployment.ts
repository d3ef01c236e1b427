/** Worker processes of the built command, on topics and keys of their own. The benchmarks use it too. */
import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import type { Submission } from '../../../src/messages/review.ts';
import { SILENT } from '../../../src/runtime/distributed/client.ts';
import { type Connections, connectKafka } from '../../../src/runtime/distributed/connections.ts';
import type { DistributedOptions } from '../../../src/runtime/distributed/options.ts';
import { TOPICS, type Topic } from '../../../src/runtime/distributed/topics.ts';
import { MAIN } from '../../support/main.ts';

export const newPrefix = () => `test-${randomUUID().slice(0, 8)}`;

export class Worker {
  readonly child: ChildProcess;
  readonly exited: Promise<number | null>;
  log = '';

  constructor(args: string[], env: NodeJS.ProcessEnv) {
    this.child = spawn(process.execPath, [MAIN, ...args], { env, stdio: ['ignore', 'ignore', 'pipe'] });
    this.exited = once(this.child, 'close').then(([code]) => code);
    this.child.stderr?.setEncoding('utf8').on('data', (text) => {
      this.log += text;
    });
  }

  get running(): boolean {
    return this.child.exitCode === null && this.child.signalCode === null;
  }

  /** The whole lines of the log that have this message. */
  entries(message: string): Record<string, unknown>[] {
    const lines = this.log.split('\n').slice(0, -1);
    return lines.filter((line) => line.includes(`"msg":"${message}`)).map((line) => JSON.parse(line));
  }

  /** The first such entry, whenever it comes. */
  async logged(message: string): Promise<Record<string, unknown>> {
    while (this.entries(message).length === 0) {
      if (!this.running) throw new Error(`The worker ended before "${message}":\n${this.log}`);
      await setTimeout(20);
    }
    return this.entries(message)[0];
  }

  async url(): Promise<string> {
    return String((await this.logged('Started')).url);
  }

  /** What its group gave it last. */
  get partitions(): number[] {
    return (this.entries('Joined the group').at(-1)?.partitions as number[]) ?? [];
  }

  stop(signal: NodeJS.Signals = 'SIGKILL'): Promise<number | null> {
    this.child.kill(signal);
    return this.exited;
  }
}

export class Deployment {
  readonly options: DistributedOptions;
  readonly connections: Connections;
  readonly workers: Worker[] = [];
  /** The options as variables, for any command. */
  readonly env: NodeJS.ProcessEnv;

  static async open(given: DistributedOptions, env: NodeJS.ProcessEnv = {}): Promise<Deployment> {
    const options = { topicPrefix: newPrefix(), ...given };
    return new Deployment(options, await connectKafka(options, TOPICS, SILENT), env);
  }

  private constructor(options: DistributedOptions, connections: Connections, env: NodeJS.ProcessEnv) {
    this.options = options;
    this.connections = connections;
    const variables = Object.entries(options).map(([name, value]) => [
      `ASPECTRANK_${name.replace(/[A-Z]/g, '_$&').toUpperCase()}`,
      String(value),
    ]);
    this.env = { ...Object.fromEntries(variables), ASPECTRANK_BACKFILL_PAUSE: '3', ...env };
  }

  /** `serve` is all three roles in one process. */
  start(role: 'analyzer' | 'ranker' | 'api' | 'serve', ...args: string[]): Worker {
    const command = role === 'serve' ? [role] : ['worker', role];
    const worker = new Worker([...command, '--port', '0', ...args], { ...process.env, ...this.env });
    this.workers.push(worker);
    return worker;
  }

  submit(submissions: readonly Submission[]): Promise<void> {
    return this.connections.submit(submissions.map((submission) => ({ submission })));
  }

  /** All that a topic retains, partition by partition. */
  async read(topic: Topic): Promise<{ key?: string; value?: string; offset: number }[]> {
    const { reader, topics } = this.connections;
    const records = [];
    for (const place of topics.places(topic)) {
      for await (const page of reader.retained(place)) {
        for (const { key, value, offset } of page) {
          records.push({ key: key?.toString(), value: value?.toString(), offset: Number(offset) });
        }
      }
    }
    return records;
  }

  async close(): Promise<void> {
    await Promise.all(this.workers.map((worker) => worker.stop()));
    await this.connections.close();
  }
}
