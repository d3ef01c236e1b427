import type { Command } from 'commander';
import { concatMap, filter, lastValueFrom } from 'rxjs';
import type { Publication } from '../../messages/publication.ts';
import { Client } from '../../server/client.ts';
import { type Destination, withDestinationOptions } from '../destination.ts';
import { jsonOption, withExamples } from '../options.ts';
import { renderAlert } from '../render/alert.ts';
import { renderQuotation } from '../render/quotation.ts';
import { renderRanking, renderRankingLine } from '../render/ranking.ts';
import { renderTroubles } from '../render/themes.ts';
import { colors, plain, print, printJsonLines, warn } from '../terminal.ts';

type Options = Destination & { json?: boolean; product?: string };

const THEMES_SHOWN = 10;

export function define(command: Command): void {
  command.addOption(jsonOption()).option('--product <id>', 'follow only this product, in full');
  withExamples(
    withDestinationOptions(command),
    'watch --product kettle-2',
    'watch --kafka localhost:9092 --json',
  ).action(watch);
}

async function watch(options: Options): Promise<void> {
  const { json, product } = options;
  const shown: Publication['type'][] = product
    ? ['ranking', 'themes', 'summary', 'alert']
    : ['ranking', 'alert'];
  const types = json ? undefined : shown;
  const messages = options.kafka
    ? (await import('../../runtime/distributed/client.ts')).watchTopics(options)
    : new Client(options).watch({ product, types, onBreak: (cause) => warn(`${cause} Trying again.`) });
  await lastValueFrom(
    messages.pipe(
      filter(
        ({ type, productId }) => productId === (product ?? productId) && (types?.includes(type) ?? true),
      ),
      concatMap((message) =>
        json ? printJsonLines([message]) : print(render(message, product !== undefined)),
      ),
    ),
    { defaultValue: undefined },
  );
}

function render(message: Publication, inFull: boolean): string {
  if (message.type === 'ranking')
    return inFull ? `\n${renderRanking(message)}\n` : renderRankingLine(message);
  if (message.type === 'themes') return `${renderTroubles(message, THEMES_SHOWN)}\n`;
  if (message.type === 'summary') return message.sentences.map(renderQuotation).join('\n');
  return message.type === 'alert' ? `${colors.bold(plain(message.productId))}  ${renderAlert(message)}` : '';
}
