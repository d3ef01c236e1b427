import { Argument, type Command } from 'commander';
import { UsageError } from '../../messages/errors.ts';
import { describeImport } from '../../messages/import-basics.ts';
import type { ImportRecord } from '../../messages/imports.ts';
import { type Destination, withDestinationOptions, withImports } from '../destination.ts';
import { jsonOption, withExamples } from '../options.ts';
import { shorten, table } from '../render/layout.ts';
import { plain, print, printJsonLines } from '../terminal.ts';

type Options = Destination & { json?: boolean };

export function define(command: Command): void {
  command
    .addArgument(new Argument('[action]', 'what to do').choices(['list', 'undo']).default('list'))
    .argument('[id]', 'for undo: the import')
    .addOption(jsonOption());
  withExamples(withDestinationOptions(command), 'imports', 'imports undo ID').action(run);
}

async function run(action: 'list' | 'undo', id: string | undefined, options: Options): Promise<void> {
  if ((action === 'undo') !== (id !== undefined))
    throw new UsageError('Give `imports` alone to list them, or `imports undo ID`.');
  const records = await withImports(options, async (imports) =>
    id ? [await imports.undo(id)] : imports.history(),
  );
  if (options.json) return printJsonLines(records);
  if (id) return print(`The import of ${plain(records[0].name)} is undone.`);
  if (records.length === 0) return print('Nothing has been imported yet.');
  const rows = records.map((record) => [
    plain(record.id),
    plain(record.importedAt.slice(0, 16).replace('T', ' ')),
    shorten(plain(record.name), 30),
    resultOf(record),
  ]);
  return print(table(['Id', 'When (UTC)', 'File', 'Result'], rows, 'llll'));
}

function resultOf(record: ImportRecord): string {
  if (record.undoneAt) return record.replacedBy ? 'replaced' : 'undone';
  return describeImport(record);
}
