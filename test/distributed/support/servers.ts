/** Real Kafka brokers and a real Redis, as child processes on loopback, each with a temporary folder. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { kafkaJars, redisServer, run } from './programs.ts';

/** Starts fast and stays small. */
const JAVA_OPTIONS = ['-Xmx512m', '-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-XX:-UsePerfData'];
const READY = /Kafka Server started|Ready to accept connections/;

export class Server {
  readonly folder: string;
  readonly ports: number[];
  readonly #command: string[];
  #kill?: () => Promise<unknown>;

  constructor(command: string[], folder: string, ports: number[]) {
    this.#command = command;
    this.folder = folder;
    this.ports = ports;
  }

  get address(): string {
    return `127.0.0.1:${this.ports[0]}`;
  }

  async start(): Promise<this> {
    const child = spawn(this.#command[0], this.#command.slice(1));
    const kill = () => child.kill('SIGKILL');
    process.once('exit', kill);
    const exited = once(child, 'close').finally(() => process.off('exit', kill));
    this.#kill = () => Promise.all([kill(), exited]);

    let output = '';
    return new Promise((resolve, reject) => {
      exited.then(() => reject(new Error(`${this.#command[0]} did not start:\n${output}`)), reject);
      for (const stream of [child.stdout, child.stderr]) {
        stream.on('data', (chunk) => {
          output = output.slice(-4000) + chunk;
          if (READY.test(output)) resolve(this);
        });
      }
    });
  }

  /** As a crash: its files stay, and it can be started again. */
  async kill(): Promise<void> {
    await this.#kill?.();
  }

  async remove(): Promise<void> {
    await this.kill();
    await rm(this.folder, { recursive: true, force: true });
  }
}

/** Runs one of Kafka's console tools, and gives it `input`. */
export async function kafkaTool(args: string[], input = ''): Promise<void> {
  const running = run('java', [...JAVA_OPTIONS, '-cp', await kafkaJars(), ...args]);
  running.child.stdin?.end(input);
  await running;
}

type Settings = Record<string, string | number | boolean>;

export interface ServerPlan {
  port?: number;
  /** Further settings. They may use the server's folder, which is on a broker's class path, and a second port. */
  settings?(folder: string, secondPort: number): Settings | Promise<Settings>;
  /** The protocol of a listener named SECOND on the broker's second port. */
  secondListener?: string;
  /** For a further broker: its id, and the first broker, which is the cluster's controller. */
  joins?: { id: number; first: Server };
}

export async function startBroker({ port: wanted, settings, secondListener, joins }: ServerPlan = {}) {
  const folder = await mkdtemp(join(tmpdir(), 'aspectrank-kafka-'));
  const [free, secondPort, controllerPort] = await freePorts(3);
  const port = wanted ?? free;
  const listeners = `PLAINTEXT://127.0.0.1:${port},SECOND://127.0.0.1:${secondPort}`;
  const properties = {
    'process.roles': joins ? 'broker' : 'broker,controller',
    'node.id': joins?.id ?? 1,
    'controller.quorum.voters': `1@127.0.0.1:${joins?.first.ports[2] ?? controllerPort}`,
    'controller.listener.names': 'CONTROLLER',
    listeners: joins ? listeners : `${listeners},CONTROLLER://127.0.0.1:${controllerPort}`,
    'advertised.listeners': listeners,
    'listener.security.protocol.map': `CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,SECOND:${secondListener ?? 'PLAINTEXT'}`,
    'log.dirs': join(folder, 'data'),
    'auto.create.topics.enable': false,
    'offsets.topic.replication.factor': 1,
    'offsets.topic.num.partitions': 1,
    'transaction.state.log.replication.factor': 1,
    'transaction.state.log.min.isr': 1,
    'transaction.state.log.num.partitions': 1,
    'group.initial.rebalance.delay.ms': 0,
    'broker.session.timeout.ms': 4000,
    'broker.heartbeat.interval.ms': 500,
    'log.cleaner.backoff.ms': 1000,
    'log.cleaner.dedupe.buffer.size': 16 * 2 ** 20,
    'log.index.size.max.bytes': 2 ** 20,
    ...(await settings?.(folder, secondPort)),
  };
  const propertiesPath = join(folder, 'server.properties');
  await writeFile(propertiesPath, linesOf(properties, '='));
  // Written here, since the storage tool would cost a second start of Java.
  const identity = { version: 1, 'cluster.id': 'YXNwZWN0cmFuay10ZXN0cw', 'node.id': properties['node.id'] };
  await mkdir(properties['log.dirs']);
  await writeFile(join(properties['log.dirs'], 'meta.properties'), linesOf(identity, '='));

  const classPath = [await kafkaJars(), folder].join(delimiter);
  const command = ['java', ...JAVA_OPTIONS, '-cp', classPath, 'kafka.Kafka', propertiesPath];
  return new Server(command, folder, [port, secondPort, controllerPort]).start();
}

/** It keeps an append-only file unless its settings say otherwise. */
export async function startRedis({ port: wanted, settings }: ServerPlan = {}): Promise<Server> {
  const folder = await mkdtemp(join(tmpdir(), 'aspectrank-redis-'));
  const [free, secondPort] = await freePorts(2);
  const port = wanted ?? free;
  const configuration = {
    bind: '127.0.0.1',
    port,
    dir: folder,
    save: '""',
    appendonly: 'yes',
    ...(await settings?.(folder, secondPort)),
  };
  const path = join(folder, 'redis.conf');
  await writeFile(path, linesOf(configuration, ' '));
  return new Server([await redisServer(), path], folder, [port, secondPort]).start();
}

function linesOf(settings: Settings, separator: string): string {
  return Object.entries(settings)
    .map(([name, value]) => `${name}${separator}${value}\n`)
    .join('');
}

async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}
