import { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { callbackify } from 'node:util';
import { type Command, InvalidArgumentError } from 'commander';
import { InputError } from '../../messages/errors.ts';
import type { Submission } from '../../messages/review.ts';
import { sharesOf } from '../../pipeline/shares.ts';
import { Client } from '../../server/client.ts';
import { type Destination, withDestinationOptions } from '../destination.ts';
import { type InputOptions, readInput, withInputOptions } from '../input.ts';
import { jsonOption, productOption, withExamples } from '../options.ts';
import { plural } from '../render/layout.ts';
import { print, printJsonLines, warn } from '../terminal.ts';
import { atRate } from '../throttle.ts';

type Options = InputOptions & Destination & { rate?: number; json?: boolean };

interface Sender {
  send(submissions: Submission[]): Promise<void>;
  close?(): Promise<void>;
}

/** Small enough for one request, even with every character escaped. */
const SEND_CHARACTERS = 1_000_000;

export function define(command: Command): void {
  command
    .argument('<file...>', 'review files, or - for standard input')
    .option('--rate <n>', 'reviews per second (default: as fast as they are accepted)', positiveNumber)
    .addOption(jsonOption())
    .addOption(productOption());
  withExamples(
    withDestinationOptions(withInputOptions(command)),
    'feed reviews.csv',
    'feed reviews.jsonl --kafka localhost:9092 --rate 100',
  ).action(feed);
}

async function feed(files: string[], options: Options): Promise<void> {
  const sender = options.kafka ? await overKafka(options) : overHttp(options);
  const input = readInput(files, options);
  let accepted = 0;
  const send = async (batches: { chunk: Submission[] }[]) => {
    for (const share of sharesOf(
      batches.flatMap(({ chunk }) => chunk),
      SEND_CHARACTERS,
    )) {
      await sender.send(share);
      accepted += share.length;
    }
  };
  // Sends go one at a time, which keeps edits in order; what is read during one goes in the next.
  const sink = new Writable({ objectMode: true, writev: callbackify(send) });
  try {
    await pipeline(options.rate ? atRate(input, options.rate) : input, sink);
  } catch (error) {
    if (accepted > 0)
      warn(`Stopped after ${plural(accepted, 'review')}. Feeding the same input again is safe.`);
    throw error;
  } finally {
    await sender.close?.();
  }
  await (options.json ? printJsonLines([{ accepted }]) : print(`${plural(accepted, 'review')} accepted.`));
}

function overHttp(options: Destination): Sender {
  const client = new Client(options);
  return {
    async send(submissions) {
      const [refused] = (await client.post(submissions)).rejected;
      if (refused) throw new InputError(`The server refused a review: ${refused.cause}`);
    },
  };
}

async function overKafka(options: Destination): Promise<Sender> {
  const { openSubmitter } = await import('../../runtime/distributed/client.ts');
  const submitter = await openSubmitter(options);
  return {
    send: (submissions) => submitter.submit(submissions.map((submission) => ({ submission }))),
    close: () => submitter.close(),
  };
}

function positiveNumber(text: string): number {
  if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('Give a number above 0.');
}
