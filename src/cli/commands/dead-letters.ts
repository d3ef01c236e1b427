import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Argument, type Command } from 'commander';
import { DeadLetter } from '../../messages/dead-letter.ts';
import { InputError, UsageError } from '../../messages/errors.ts';
import { plural } from '../../messages/wording.ts';
import type { Entry } from '../../pipeline/ports.ts';
import { resendDeadLetters } from '../../pipeline/resend.ts';
import { SILENT } from '../../runtime/distributed/client.ts';
import { connectKafka } from '../../runtime/distributed/connections.ts';
import { readDeadLetters } from '../../runtime/distributed/dead-letters.ts';
import type { DistributedOptions } from '../../runtime/distributed/options.ts';
import { rowOptionsOf } from '../../runtime/distributed/own-topic.ts';
import { LETTERS_FILE } from '../../runtime/embedded/folder.ts';
import { leaveInInbox } from '../../runtime/embedded/inbox.ts';
import { readJsonLines } from '../input.ts';
import { withKafkaOptions, withTopicOptions } from '../kafka-options.ts';
import { dataOption, jsonOption, withExamples } from '../options.ts';
import { shorten } from '../render/layout.ts';
import { plain, print, printJsonLines, warn } from '../terminal.ts';

type Options = DistributedOptions & { data: string; json?: boolean };

type Submit = (entries: Entry[]) => Promise<void>;

const SHOWN_CHARACTERS = 100;

export function define(command: Command): void {
  command
    .addArgument(new Argument('[action]', 'what to do').choices(['list', 'resend']).default('list'))
    .argument(
      '[file]',
      'for resend: lines of `list --json`, their values corrected (default: all, as they are)',
    )
    .addOption(jsonOption())
    .addOption(dataOption("without --kafka: an embedded server's folder"));
  withExamples(
    withTopicOptions(withKafkaOptions(command)),
    'dead-letters resend --data ./reviews',
    'dead-letters list --kafka localhost:9092 --json > letters.jsonl',
    'dead-letters resend letters.jsonl --kafka localhost:9092',
  ).action(run);
}

async function run(action: 'list' | 'resend', file: string | undefined, options: Options): Promise<void> {
  if (action === 'list' && file) throw new UsageError('Only `dead-letters resend` takes a file.');
  const act = (pages: AsyncIterable<DeadLetter[]>, submit: Submit) =>
    action === 'list' ? list(pages, options) : resend(pages, submit, file, options);
  if (!options.kafka) return act(inFolder(options.data), (entries) => leaveInInbox(options.data, entries));
  const connections = await connectKafka(options, ['reviews', 'dead-letters'], SILENT);
  await act(readDeadLetters(connections), connections.submit).finally(() => connections.close());
}

async function* inFolder(folder: string): AsyncIterable<DeadLetter[]> {
  if (!existsSync(folder)) throw new InputError(`There is no data folder ${folder}. Give --data or --kafka.`);
  const path = join(folder, LETTERS_FILE);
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

async function resend(
  pages: AsyncIterable<DeadLetter[]>,
  submit: Submit,
  file: string | undefined,
  options: Options,
): Promise<void> {
  const rows = rowOptionsOf(options);
  const rowsAt = (origin: string) => (origin.startsWith(`${options.topic}/`) ? rows : undefined);
  let unusable = 0;
  const corrections = file === undefined ? undefined : await readCorrections(file);
  const report = (origin: string, cause: string) => {
    unusable++;
    warn(`${origin}: ${cause}`);
  };
  const resent = await resendDeadLetters(pages, submit, corrections, report, rowsAt);
  await (options.json
    ? printJsonLines([{ resent, unusable }])
    : print(`${plural(resent, 'message')} re-sent.`));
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
