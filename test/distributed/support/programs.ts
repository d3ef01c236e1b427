/** Fetches the programs that the tests run into .cache/servers: Kafka with Maven, the others with micromamba. */
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const run = promisify(execFile);

const KAFKA_VERSION = '4.1.2';
const CACHE = fileURLToPath(new URL('../../../.cache/servers', import.meta.url));
const POM = fileURLToPath(new URL('kafka.pom.xml', import.meta.url));

/** A folder of the cache. It appears only once it is whole, so an interrupted download does no harm. */
async function cached(name: string, command: string, argsFor: (folder: string) => string[]): Promise<string> {
  const folder = join(CACHE, name);
  if (existsSync(folder)) return folder;
  await mkdir(CACHE, { recursive: true });
  const draft = await mkdtemp(`${folder}-`);
  try {
    await run(command, argsFor(join(draft, 'files')));
    await rename(join(draft, 'files'), folder);
  } catch (cause) {
    // Another test file may have fetched it meanwhile.
    if (!existsSync(folder)) throw new Error(`These tests need ${command}, to fetch ${name}.`, { cause });
  } finally {
    await rm(draft, { recursive: true });
  }
  return folder;
}

/** The class path of Apache Kafka's broker and tools. */
export async function kafkaJars(): Promise<string> {
  const goal = 'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies';
  const options = ['--quiet', '--batch-mode', '--file', POM, `-Dkafka.version=${KAFKA_VERSION}`];
  const argsFor = (to: string) => [...options, goal, '-DincludeScope=runtime', `-DoutputDirectory=${to}`];
  return join(await cached(`kafka-${KAFKA_VERSION}`, 'mvn', argsFor), '*');
}

async function fromCondaForge(program: string, condaPackage: string): Promise<string> {
  const options = ['--yes', '--quiet', '--override-channels', '--channel', 'conda-forge'];
  const argsFor = (prefix: string) => ['create', ...options, '--prefix', prefix, condaPackage];
  return join(await cached(`conda-${program}`, 'micromamba', argsFor), 'bin', program);
}

export const redisServer = () => fromCondaForge('redis-server', 'redis-server');
export const kcat = () => fromCondaForge('kcat', 'kafkacat');
