import type { Command } from 'commander';
import { plural } from '../../messages/wording.ts';
import { type LookupOptions, openLookups, productIdsOf, withLookupOptions } from '../lookups.ts';
import {
  type SliceOptions,
  sliceOf,
  wholeNumber,
  windowOption,
  withExamples,
  withSliceOptions,
} from '../options.ts';
import { renderThemes, THEMES_LEGEND } from '../render/themes.ts';
import { print, printJsonLines } from '../terminal.ts';

interface Options extends LookupOptions, SliceOptions {
  top: number;
  members?: boolean;
}

const PRODUCTS_SHOWN = 25;

export function define(command: Command): void {
  command
    .option('--top <n>', 'how many problems and requests to show; --json prints all', wholeNumber(1), 15)
    .option('--members', "with --json, add the ids of each theme's reviews")
    .addOption(windowOption());
  withExamples(
    withLookupOptions(withSliceOptions(command)),
    'themes reviews.csv',
    'themes reviews.csv --from 2026-03 --taxonomy taxonomy.yaml --json --members',
    'themes --url http://127.0.0.1:7420 --product kettle-2',
  ).action(showThemes);
}

async function showThemes(files: string[], options: Options): Promise<void> {
  const { json, members = false } = options;
  const slice = sliceOf(options);
  const lookups = await openLookups(files, options);
  const productIds = await productIdsOf(lookups, options);
  for (const productId of json ? productIds : productIds.slice(0, PRODUCTS_SHOWN)) {
    const themes = await lookups.themes(productId, slice, members);
    await (json ? printJsonLines([themes]) : print(`${renderThemes(themes, options.top)}\n`));
  }
  if (json) return;
  await print(THEMES_LEGEND);
  if (productIds.length > PRODUCTS_SHOWN) {
    await print(
      `\nNot shown: ${plural(productIds.length - PRODUCTS_SHOWN, 'product')}. Use --product ID or --json.`,
    );
  }
}
