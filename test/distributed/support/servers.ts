/** A real Kafka broker and a real Redis on loopback, each with its files in a temporary folder. */
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePorts, HAS_DOCKER, type Launch, type Launched, LISTEN_HOST, launch } from './launch.ts';

export class Server {
  readonly #launch: Launch;
  #running?: Launched;

  constructor(what: Launch) {
    this.#launch = what;
  }

  get folder(): string {
    return this.#launch.folder;
  }

  get ports(): number[] {
    return this.#launch.ports;
  }

  get address(): string {
    return `127.0.0.1:${this.ports[0]}`;
  }

  async start(): Promise<this> {
    this.#running = await launch(this.#launch);
    return this;
  }

  /** As a crash: its files stay, and it can be started again. */
  async kill(): Promise<void> {
    await this.#running?.kill();
    this.#running = undefined;
  }

  async remove(): Promise<void> {
    await this.kill();
    await rm(this.folder, { recursive: true, force: true });
  }

  /** Runs one of Kafka's console tools, and gives it `input`. */
  async tool(args: string[], input = ''): Promise<void> {
    const inputPath = join(await mkdtemp(join(this.folder, 'tool-')), 'input');
    await writeFile(inputPath, input);
    await this.#running?.java(args, inputPath);
  }
}

type Settings = Record<string, string | number | boolean>;

export interface ServerPlan {
  port?: number;
  /** Further settings. They may use the server's folder, and a second port. */
  settings?(folder: string, secondPort: number): Settings | Promise<Settings>;
  /** The protocol of a listener named SECOND on the broker's second port. */
  secondListener?: string;
}

export async function startBroker({
  port: wanted,
  settings,
  secondListener,
}: ServerPlan = {}): Promise<Server> {
  const folder = await mkdtemp(join(tmpdir(), 'aspectrank-kafka-'));
  const [free, secondPort, controllerPort] = await freePorts(3);
  const port = wanted ?? free;
  const listeners = (host: string) => `PLAINTEXT://${host}:${port},SECOND://${host}:${secondPort}`;
  const properties = {
    'process.roles': 'broker,controller',
    'node.id': 1,
    'controller.quorum.voters': `1@127.0.0.1:${controllerPort}`,
    'controller.listener.names': 'CONTROLLER',
    listeners: `${listeners(LISTEN_HOST)},CONTROLLER://127.0.0.1:${controllerPort}`,
    'advertised.listeners': listeners('127.0.0.1'),
    'listener.security.protocol.map': `CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,SECOND:${secondListener ?? 'PLAINTEXT'}`,
    'log.dirs': join(folder, 'data'),
    'auto.create.topics.enable': false,
    'offsets.topic.replication.factor': 1,
    'offsets.topic.num.partitions': 1,
    'transaction.state.log.replication.factor': 1,
    'transaction.state.log.min.isr': 1,
    'transaction.state.log.num.partitions': 1,
    'group.initial.rebalance.delay.ms': 0,
    'group.min.session.timeout.ms': 2000,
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
  const identity = { version: 1, 'cluster.id': 'YXNwZWN0cmFuay10ZXN0cw', 'node.id': 1 };
  await mkdir(properties['log.dirs']);
  await writeFile(join(properties['log.dirs'], 'meta.properties'), linesOf(identity, '='));

  const args = ['kafka.Kafka', propertiesPath];
  return new Server({
    program: 'java',
    args,
    folder,
    ports: [port, secondPort],
    ready: /Kafka Server started/,
  }).start();
}

/** It keeps an append-only file unless its settings say otherwise. */
export async function startRedis({ port: wanted, settings }: ServerPlan = {}): Promise<Server> {
  const folder = await mkdtemp(join(tmpdir(), 'aspectrank-redis-'));
  const [free, secondPort] = await freePorts(2);
  const port = wanted ?? free;
  const configuration = {
    bind: LISTEN_HOST,
    port,
    'protected-mode': HAS_DOCKER ? 'no' : 'yes',
    dir: folder,
    save: '""',
    appendonly: 'yes',
    ...(await settings?.(folder, secondPort)),
  };
  const path = join(folder, 'redis.conf');
  await writeFile(path, linesOf(configuration, ' '));
  const ready = /Ready to accept connections/;
  return new Server({
    program: 'redis-server',
    args: [path],
    folder,
    ports: [port, secondPort],
    ready,
  }).start();
}

function linesOf(settings: Settings, separator: string): string {
  return Object.entries(settings)
    .map(([name, value]) => `${name}${separator}${value}\n`)
    .join('');
}
