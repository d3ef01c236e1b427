import type { Command } from 'commander';
import { type InputOptions, readInput, withInputOptions } from '../input.ts';
import { printJsonLines } from '../terminal.ts';

export function define(command: Command): void {
  withInputOptions(command)
    .description('Show how a file is understood')
    .argument('<file...>', 'review files, or - for standard input')
    .option('--json', 'print every review as a line of JSON')
    .option('--product <id>', 'keep only this product, or name the product of a file that names none')
    .action(async (files: string[], options: InputOptions) => {
      for await (const submissions of readInput(files, options)) await printJsonLines(submissions);
    });
}
