import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { scratchFolder } from '../support/data.ts';
import { ASPECTRANK, timed, timedCall } from '../support/process.ts';
import type { Server } from '../support/server.ts';
import { PRODUCT, QUESTION } from './inputs.ts';
import { jsonAt, type Note } from './routes.ts';
import { duration } from './timings.ts';

const [NODE, MAIN] = ASPECTRANK;

const WITH_URL = [
  ['products'],
  ['imports'],
  ['themes'],
  ['ask', QUESTION],
  ['trends'],
  ['alerts'],
  ['digest'],
  ['compare', '--by', 'country'],
  ['reviews'],
];

/** For a command that runs until it is stopped. */
export async function untilFirstOutput(args: string[]): Promise<{ seconds: number }> {
  const child = spawn(NODE, [MAIN, ...args], { stdio: ['ignore', 'pipe', 'ignore'] });
  const time = await timedCall(() => once(child.stdout, 'data'));
  child.stdout.resume();
  child.kill();
  await once(child, 'close');
  return time;
}

/** The commands that ask a server, or use its data folder. */
export async function timeCommands({ url }: Server, data: string, note: Note): Promise<void> {
  const run = async (name: string, args: string[]) =>
    note(name, duration(await timed([...ASPECTRANK, ...args])));
  for (const args of WITH_URL) await run(`\`${args[0]} --url\``, [...args, '--url', url]);
  note('`watch`, until its first line', duration(await untilFirstOutput(['watch', '--url', url])));
  await run('`dead-letters list`', ['dead-letters', 'list', '--data', data]);
  await run('`backup`', ['backup', join(scratchFolder(), 'copy'), '--data', data]);
}

async function withTools(server: Server, use: (client: Client) => Promise<void>): Promise<void> {
  const client = new Client({ name: 'bench', version: '1' });
  const args = [MAIN, 'mcp', '--url', server.url, '--write'];
  await client.connect(new StdioClientTransport({ command: NODE, args }));
  await use(client).finally(() => client.close());
}

async function timeTool(client: Client, name: string, given: Record<string, unknown>, note: Note) {
  const time = await timedCall(async () => {
    const { isError, content } = await client.callTool({ name, arguments: given });
    if (isError) throw new Error(`${name}: ${JSON.stringify(content)}`);
  });
  note(`\`${name}\``, duration(time));
}

export function timeReadTools(server: Server, note: Note): Promise<void> {
  const calls = {
    get_themes: {},
    get_ranking: {},
    get_trends: {},
    get_alerts: {},
    explain_change: { a: { source: 'amazon' }, b: { source: 'bestbuy' } },
    answer_question: { question: 'How is the battery?' },
    find_reviews: { aspect: 'price', polarity: 'negative' },
    list_slices: {},
  };
  return withTools(server, async (client) => {
    await timeTool(client, 'list_products', {}, note);
    for (const [name, given] of Object.entries(calls))
      await timeTool(client, name, { productId: PRODUCT, ...given }, note);
  });
}

/** Until the edit is durable. The product is then counted again. */
export async function timeWriteTools(server: Server, note: Note): Promise<void> {
  const { themes } = await jsonAt(server, `products/${PRODUCT}/themes`);
  const calls = {
    rename_theme: { theme: themes[0].id, name: 'Renamed' },
    merge_themes: { themes: [themes[0].id, themes[1].id], name: 'Merged' },
    define_theme: { name: 'the stand wobbles' },
  };
  return withTools(server, async (client) => {
    for (const [name, given] of Object.entries(calls))
      await timeTool(client, name, { productId: PRODUCT, ...given }, note);
  });
}
