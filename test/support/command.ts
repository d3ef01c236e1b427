import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { MAIN } from './main.ts';

export const jsonLines = (text) =>
  text
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));

/** A folder that lasts for the current test. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'aspectrank-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Every byte of a folder's files. */
export function textIn(folder) {
  return readdirSync(folder)
    .map((name) => readFileSync(join(folder, name), 'latin1'))
    .join('\n');
}

export function jsonLinesFile(messages, name = 'reviews.jsonl') {
  const path = join(scratchFolder(), name);
  writeFileSync(path, messages.map((message) => `${JSON.stringify(message)}\n`).join(''));
  return path;
}

/** Starts the built command. It is killed when the current test ends. */
export function startCommand(args, env = {}) {
  const child = spawn(process.execPath, [MAIN, ...args], { env: { ...process.env, ...env } });
  const running = { child, stdout: '', stderr: '', exited: once(child, 'close').then(([code]) => code) };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      running[stream] += text;
    });
  }
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await running.exited;
  });
  return running;
}

export async function runCommand(args, { input = '', env = {} } = {}) {
  const running = startCommand(args, env);
  running.child.stdin.on('error', () => {}).end(input);
  const code = await running.exited;
  return { code, stdout: running.stdout, stderr: running.stderr };
}

/** Starts `serve` or `demo` on a free port, and resolves once it has said where. */
export async function startServing(args, env = {}) {
  const running = startCommand([...args, '--port', '0'], env);
  const url = await eventually(() => {
    const [address] = /http:\/\/[\d.]+:\d+/.exec(running.stdout) ?? [];
    if (!address) throw new Error(`The server has not started: ${running.stderr}`);
    return address;
  });
  return Object.assign(running, { url });
}

/** Retries a check until it passes. */
export const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 20 });
