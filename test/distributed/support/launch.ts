/** Runs a server in a container where there is Docker, and as a child process where there is not. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { KAFKA_VERSION, kafkaJars, type Program, redisServer, run } from './programs.ts';

export const HAS_DOCKER = await run('docker', ['info']).then(
  () => true,
  () => false,
);
/** In a container a server listens on every interface, and only loopback is mapped to it. */
export const LISTEN_HOST = HAS_DOCKER ? '0.0.0.0' : '127.0.0.1';

const IMAGES = { java: `apache/kafka:${KAFKA_VERSION}`, 'redis-server': 'redis:8' };
const START_MS = 120_000;

export interface Launch {
  program: keyof typeof IMAGES;
  args: string[];
  /** Has the same path inside a container. */
  folder: string;
  ports: number[];
  /** What the output says once the program has done what is waited for. */
  ready: RegExp;
}

export interface Launched {
  /** Ends the program at once, as a crash would. */
  kill(): Promise<void>;
  /** Runs another Java program of Kafka's beside it, with a file as its input. */
  java(args: string[], inputPath: string): Promise<void>;
}

/** Starts fast and stays small. */
const JAVA_OPTIONS = ['-Xmx512m', '-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-XX:-UsePerfData'];
const FROM_FILE = ['-c', 'exec "$@" < "$0"'];

export function launch(what: Launch): Promise<Launched> {
  return HAS_DOCKER ? inContainer(what) : asProcess(what);
}

async function inContainer({ program, args, folder, ports, ready }: Launch): Promise<Launched> {
  const { GenericContainer, Wait } = await import('testcontainers');
  class OnLoopback extends GenericContainer {
    protected override async beforeContainerCreated(): Promise<void> {
      this.hostConfig.PortBindings = Object.fromEntries(
        ports.map((port) => [`${port}/tcp`, [{ HostIp: '127.0.0.1', HostPort: String(port) }]]),
      );
    }
  }
  const java = ['java', ...JAVA_OPTIONS, '-cp', '/opt/kafka/libs/*'];
  const logging = '-Dlog4j2.level=INFO';
  const container = await new OnLoopback(IMAGES[program])
    .withEntrypoint(program === 'java' ? [...java, logging] : [program])
    .withCommand(args)
    .withUser(String(process.getuid?.() ?? 0))
    .withBindMounts([{ source: folder, target: folder }])
    .withExposedPorts(...ports.map((port) => ({ container: port, host: port })))
    .withWaitStrategy(Wait.forLogMessage(ready))
    .withStartupTimeout(START_MS)
    .start();
  return {
    kill: async () => void (await container.stop({ timeout: 0 })),
    async java(toolArgs, inputPath) {
      const { exitCode, output } = await container.exec([
        'sh',
        ...FROM_FILE,
        inputPath,
        ...java,
        ...toolArgs,
      ]);
      if (exitCode !== 0) throw new Error(output);
    },
  };
}

async function asProcess({ program, args, ready }: Launch): Promise<Launched> {
  const java = program === 'java' ? [...JAVA_OPTIONS, '-cp', join(await kafkaJars(), '*')] : [];
  const { command, env }: Program = program === 'java' ? { command: 'java' } : await redisServer();
  const child = spawn(command, [...java, ...args], { env: { ...process.env, ...env } });
  const killChild = () => child.kill('SIGKILL');
  process.once('exit', killChild);
  const exited = once(child, 'close').finally(() => process.off('exit', killChild));

  let output = '';
  await new Promise((resolve, reject) => {
    const fail = () => reject(new Error(`${program} did not start:\n${output}`));
    const timer = setTimeout(killChild, START_MS).unref();
    exited.then(fail, reject);
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        output = output.slice(-4000) + chunk;
        if (ready.test(output)) resolve(clearTimeout(timer));
      });
    }
  });
  return {
    async kill() {
      killChild();
      await exited;
    },
    java: async (toolArgs, inputPath) =>
      void (await run('sh', [...FROM_FILE, inputPath, 'java', ...java, ...toolArgs])),
  };
}

export async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}
