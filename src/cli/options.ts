import { type Command, InvalidArgumentError, Option } from 'commander';
import { ANALYZERS } from '../language/analyzer-options.ts';
import type { Slice } from '../messages/comparison.ts';
import { InputError } from '../messages/errors.ts';
import { METHODS } from '../messages/ranking.ts';
import { DEFAULT_WORDS, SUMMARIZERS } from '../messages/summary.ts';
import { inSlice } from '../ranking/slice.ts';
import { DAY_MS } from '../trends/calendar.ts';

const WINDOW_UNITS = new Map([
  ['h', DAY_MS / 24],
  ['d', DAY_MS],
  ['w', 7 * DAY_MS],
  ['y', 365 * DAY_MS],
]);

export const DEFAULT_PORT = 7420;

/** An option that can also come from the environment: --max-backlog from ASPECTRANK_MAX_BACKLOG. */
export function setting(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.env(`ASPECTRANK_${option.name().toUpperCase().replaceAll('-', '_')}`);
}

export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    const range = max === Number.MAX_SAFE_INTEGER ? `of ${min} or more` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

export function lengthOfTime(text: string): number {
  const [, amount, unit] = /^([1-9]\d{0,4})([hdwy])$/.exec(text) ?? [];
  const length = WINDOW_UNITS.get(unit);
  if (!length) throw new InvalidArgumentError('Give a length such as 90d, 12w, 1y or 48h.');
  return Number(amount) * length;
}

export const repeated = (value: string, earlier: string[] = []) => [...earlier, value];

export const dataOption = (description: string) =>
  setting('--data <dir>', description).default('aspectrank-data');
export const jsonOption = () => new Option('--json', 'print JSON Lines');
export const productOption = () =>
  new Option('--product <id>', 'keep only this product, or name the product of a file that names none');
export const urlOption = () => new Option('--url <url>', "a running server's address");
export const tokenOption = () => setting('--token <token>', "the server's token, if it has one");
export const methodOption = () => setting('--method <name>', 'how to rank').choices(METHODS).default('em');
export const windowOption = () =>
  setting('--window <length>', 'rank only this much review time, such as 90d').argParser(lengthOfTime);
export const whereOption = () =>
  new Option(
    '--where <key=value>',
    'count only reviews with this attribute or language, as in country=DE; may be repeated',
  ).argParser((condition, earlier?: Slice['where']) =>
    earlier === undefined ? condition : [earlier, condition].flat(),
  );
export const wordsOption = () =>
  setting('--words <n>', 'the length of a summary or an answer')
    .argParser(wholeNumber(1, 10_000))
    .default(DEFAULT_WORDS);

export type SliceOptions = Omit<Slice, 'productId' | 'category' | 'version'> & { productVersion?: string };

export function withSliceOptions(command: Command): Command {
  return command
    .option('--from <time>', 'count only reviews from this year, month, day or moment on')
    .option('--to <time>', 'count only reviews up to the end of this one')
    .option('--source <name>', 'count only reviews from this source')
    .option('--product-version <name>', 'count only reviews of this version')
    .addOption(whereOption());
}

/** Refuses a slice that makes no sense, so call it before any file is analysed. */
export function sliceOf({ from, to, source, productVersion, where }: SliceOptions): Slice {
  const slice = { from, to, source, version: productVersion, where };
  inSlice(slice);
  return slice;
}

export const emptySlice = () =>
  new InputError('no review is in that slice; names and values must match exactly, capitals included');

/** The parsed values are a `PoolOptions`. */
export function withAnalyzerOptions(command: Command): Command {
  return command
    .addOption(setting('--analyzer <name>', 'how to find opinions').choices(ANALYZERS))
    .addOption(setting('--model <dir>', 'a classic analyzer that `train` wrote'))
    .addOption(
      setting(
        '--taxonomy <file>',
        'a YAML file that merges, splits, renames and ignores aspects, and defines themes',
      ),
    )
    .addOption(
      setting('--threads <n>', 'threads for the analyzer (default: one a core, up to 8)').argParser(
        wholeNumber(1, 256),
      ),
    );
}

/** The parsed values are a `RankerSettings`. */
export function withRankerOptions(command: Command): Command {
  return command
    .addOption(methodOption())
    .addOption(windowOption())
    .addOption(wordsOption())
    .addOption(
      setting('--summarizer <name>', 'how to summarise').choices(SUMMARIZERS).default(SUMMARIZERS[0]),
    );
}

export function withExamples(command: Command, ...lines: string[]): Command {
  return command.addHelpText(
    'after',
    `\nExamples:\n${lines.map((line) => `  $ aspectrank ${line}`).join('\n')}`,
  );
}
