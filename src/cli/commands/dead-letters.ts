import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Argument, type Command } from 'commander';
import { DeadLetter } from '../../messages/dead-letter.ts';
import { InputError, UsageError } from '../../messages/errors.ts';
import { SILENT } from '../../runtime/distributed/client.ts';
import { type Connections, connectKafka } from '../../runtime/distributed/connections.ts';
import { readDeadLetters, resendDeadLetters } from '../../runtime/distributed/dead-letters.ts';
import type { DistributedOptions } from '../../runtime/distributed/options.ts';
import { readJsonLines } from '../input.ts';
import { withKafkaOptions } from '../kafka-options.ts';
import { jsonOption, setting, withExamples } from '../options.ts';
import { plural, shorten } from '../render/layout.ts';
import { plain, print, printJsonLines, warn } from '../terminal.ts';

type Options = DistributedOptions & { data: string; json?: boolean };

const SHOWN_CHARACTERS = 100;

export function define(command: Command): void {
  command
    .addArgument(new Argument('[action]', 'what to do').choices(['list', 'resend']).default('list'))
    .argument(
      '[file]',
      'for resend: lines of `list --json`, their values corrected (default: all, as they are)',
    )
    .addOption(jsonOption())
    .addOption(
      setting('--data <dir>', "without --kafka: an embedded server's folder").default('aspectrank-data'),
    );
  withExamples(
    withKafkaOptions(command),
    'dead-letters list --kafka localhost:9092 --json > letters.jsonl',
    'dead-letters resend letters.jsonl --kafka localhost:9092',
  ).action(run);
}

async function run(action: 'list' | 'resend', file: string | undefined, options: Options): Promise<void> {
  if (action === 'list' && file) throw new UsageError('Only `dead-letters resend` takes a file.');
  if (!options.kafka) {
    if (action === 'list') return list(inFolder(options.data), options);
    throw new UsageError('Re-sending needs --kafka. To an embedded server, send the values with `feed`.');
  }
  const connections = await connectKafka(options, ['reviews', 'dead-letters'], SILENT);
  try {
    await (action === 'list' ? list(onTopic(connections), options) : resend(connections, file, options));
  } finally {
    await connections.close();
  }
}

async function* onTopic(connections: Connections): AsyncIterable<DeadLetter[]> {
  for await (const page of readDeadLetters(connections)) yield page.map(({ letter }) => letter);
}

async function* inFolder(folder: string): AsyncIterable<DeadLetter[]> {
  if (!existsSync(folder)) throw new InputError(`There is no data folder ${folder}. Give --data or --kafka.`);
  const path = join(folder, 'dead-letters.jsonl');
  if (statSync(path, { throwIfNoEntry: false })?.size) yield* readJsonLines([path], DeadLetter);
}

async function list(pages: AsyncIterable<DeadLetter[]>, { json }: Options): Promise<void> {
  let count = 0;
  for await (const letters of pages) {
    count += letters.length;
    if (json) await printJsonLines(letters);
    else for (const letter of letters) await print(render(letter));
  }
  if (!json) await print(`${plural(count, 'dead letter')}.`);
}

function render({ at, stage, origin, cause, value }: DeadLetter): string {
  return [`${at}  ${stage}  ${origin}`, `  ${cause}`, `  ${shorten(value, SHOWN_CHARACTERS)}`]
    .map(plain)
    .join('\n');
}

async function resend(connections: Connections, file: string | undefined, { json }: Options): Promise<void> {
  let unusable = 0;
  const corrections = file === undefined ? undefined : await readCorrections(file);
  const resent = await resendDeadLetters(connections, corrections, (origin, cause) => {
    unusable++;
    warn(`${origin}: ${cause}`);
  });
  await (json ? printJsonLines([{ resent, unusable }]) : print(`${plural(resent, 'message')} re-sent.`));
  if (unusable > 0 && resent === 0) {
    throw new InputError(
      'None is usable as it stands. Correct the values from `list --json`, and resend that file.',
    );
  }
}

async function readCorrections(file: string): Promise<Map<string, string>> {
  const corrections = new Map<string, string>();
  for await (const lines of readJsonLines([file], DeadLetter.pick({ origin: true, value: true }))) {
    for (const { origin, value } of lines) corrections.set(origin, value);
  }
  return corrections;
}
