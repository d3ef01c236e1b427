import type { Command } from 'commander';
import { z } from 'zod';
import { Page, ProductCard } from '../../messages/api.ts';
import { UsageError } from '../../messages/errors.ts';
import { count } from '../../messages/wording.ts';
import { Client, type ClientOptions } from '../../server/client.ts';
import { serverOption } from '../destination.ts';
import { jsonOption, tokenOption, withExamples } from '../options.ts';
import { shorten, table } from '../render/layout.ts';
import { colors, plain, print, printJsonLines } from '../terminal.ts';

type Options = ClientOptions & { json?: boolean; review?: string; source?: string };

export function define(command: Command): void {
  const action = (usage: string, summary: string, isDefault = false) =>
    command
      .command(usage, { isDefault })
      .description(summary)
      .addOption(serverOption())
      .addOption(tokenOption())
      .addOption(jsonOption());

  action('list', 'List the products', true).action(list);
  action('rename <id> <name>', 'Change the name that a product is shown under').action(
    (id: string, productName: string, options: Options) =>
      edit(options, `"${id}" is now shown as "${productName}".`, 'PATCH', [id], { productName }),
  );
  action('merge <id> <into>', "Move a product's reviews, and any sent later, into another").action(
    (id: string, into: string, options: Options) =>
      edit(options, `"${id}" is merged into "${into}".`, 'POST', [id, 'merge'], { into }),
  );
  action('delete <id>', 'Delete all the reviews of a product, or one')
    .option('--review <id>', 'delete only this review')
    .option('--source <name>', 'of that review, where two sources hold its id')
    .action(remove);
  withExamples(
    command,
    'products',
    'products rename kettle-2 "Brio Kettle"',
    'products merge kettle-old kettle-2',
    'products delete kettle-2 --review r17',
  );
}

async function list(options: Options): Promise<void> {
  const cards = await new Client(options).all(['products'], Page(ProductCard));
  if (options.json) return printJsonLines(cards);
  if (cards.length === 0) return print('There are no products yet.');
  const rows = cards.map(({ productId, productName = productId, reviews, meanRating }) => [
    count(reviews),
    meanRating?.toFixed(2) ?? '–',
    plain(productId) + (productName === productId ? '' : colors.dim(`  ${shorten(plain(productName), 40)}`)),
  ]);
  // An id is printed whole, to be copied, and may be a long title. So it stands last.
  return print(table(['Reviews', 'Rating', 'Id and name'], rows, 'rrl'));
}

async function remove(id: string, options: Options): Promise<void> {
  const { review, source } = options;
  if (source !== undefined && review === undefined) throw new UsageError('--source goes with --review.');
  // A mistyped id must not be answered with "deleted".
  const path = review === undefined ? ['ranking'] : ['reviews', review];
  await new Client(options).get(['products', id, ...path], z.unknown(), { source });
  if (review === undefined) return edit(options, `"${id}" is deleted.`, 'DELETE', [id]);
  return edit(options, `Review "${review}" is deleted.`, 'DELETE', [id, ...path], undefined, { source });
}

async function edit(options: Options, done: string, ...[method, path, ...rest]: Parameters<Client['write']>) {
  const response = await new Client(options).write(method, ['products', ...path], ...rest);
  await (options.json ? printJsonLines([await response.json()]) : print(plain(done)));
}
