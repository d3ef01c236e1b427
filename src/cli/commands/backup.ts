import type { Command } from 'commander';
import { backUp } from '../../runtime/embedded/backup.ts';
import { dataOption, withExamples } from '../options.ts';
import { print } from '../terminal.ts';

export function define(command: Command): void {
  command
    .argument('<folder>', 'a new folder, which `serve --data` can then open')
    .addOption(dataOption('the data folder to copy'));
  withExamples(command, 'backup backups/monday', 'backup backups/monday --data ./reviews').action(
    async (folder: string, { data }: { data: string }) => {
      await backUp(data, folder);
      await print(`Copied ${data} to ${folder}.`);
    },
  );
}
