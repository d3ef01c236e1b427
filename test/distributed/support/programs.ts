/** Finds or fetches the programs that the tests run, into .cache/servers. */
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const run = promisify(execFile);
export const KAFKA_VERSION = '4.1.2';

const CACHE = fileURLToPath(new URL('../../../.cache/servers', import.meta.url));
const POM = fileURLToPath(new URL('kafka.pom.xml', import.meta.url));

export interface Program {
  command: string;
  env?: NodeJS.ProcessEnv;
}

function onPath(name: string): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return folders.map((folder) => join(folder, name)).find(existsSync);
}

/** A folder of the cache. It appears only once `fill` has finished, so an interrupted download does no harm. */
async function cached(name: string, fill: (folder: string) => Promise<unknown>): Promise<string> {
  const folder = join(CACHE, name);
  if (existsSync(folder)) return folder;
  await mkdir(CACHE, { recursive: true });
  const draft = await mkdtemp(`${folder}-`);
  try {
    await fill(join(draft, 'files'));
    if (!existsSync(folder)) await rename(join(draft, 'files'), folder);
  } finally {
    await rm(draft, { recursive: true });
  }
  return folder;
}

/** The folder of Apache Kafka's jars, from Maven Central. */
export function kafkaJars(): Promise<string> {
  return cached(`kafka-${KAFKA_VERSION}`, (folder) => {
    if (!onPath('java') || !onPath('mvn')) {
      throw new Error(
        'These tests need a Kafka broker. Start Docker, or install Java 17 or later and Maven.',
      );
    }
    const goal = 'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies';
    const settings = [
      `-Dkafka.version=${KAFKA_VERSION}`,
      `-DoutputDirectory=${folder}`,
      '-DincludeScope=runtime',
    ];
    return run('mvn', ['--quiet', '--batch-mode', '--file', POM, goal, ...settings]);
  });
}

export const redisServer = () => obtain('redis-server', 'redis-server');
export const kcat = () => obtain('kcat', 'kafkacat');

async function obtain(name: string, condaPackage: string): Promise<Program> {
  if (onPath(name)) return { command: name };
  const causes: unknown[] = [];
  for (const source of [() => fromCondaForge(name, condaPackage), () => fromDebian(name)]) {
    try {
      return await source();
    } catch (error) {
      causes.push(error);
    }
  }
  throw new AggregateError(causes, `These tests need ${name}. Install it, or micromamba, on the PATH.`);
}

async function fromCondaForge(name: string, condaPackage: string): Promise<Program> {
  const options = ['--yes', '--quiet', '--override-channels', '--channel', 'conda-forge'];
  const folder = await cached(`conda-${name}`, (prefix) =>
    run('micromamba', ['create', ...options, '--prefix', prefix, condaPackage]),
  );
  return { command: join(folder, 'bin', name) };
}

/** Unpacks the package and what it lacks, without installing anything. */
async function fromDebian(name: string): Promise<Program> {
  const folder = await cached(`debian-${name}`, async (root) => {
    await mkdir(root);
    const { stdout } = await run('apt-get', ['install', '--simulate', '--no-install-recommends', name]);
    const packages = Array.from(stdout.matchAll(/^Inst (\S+)/gm), (match) => match[1]);
    await run('apt-get', ['download', name, ...packages], { cwd: root });
    for (const archive of await readdir(root))
      await run('dpkg-deb', ['--extract', archive, '.'], { cwd: root });
  });
  const architecture = `${process.arch === 'arm64' ? 'aarch64' : 'x86_64'}-linux-gnu`;
  const libraries = ['usr/lib', 'lib'].map((base) => join(folder, base, architecture));
  return { command: join(folder, 'usr/bin', name), env: { LD_LIBRARY_PATH: libraries.join(delimiter) } };
}
