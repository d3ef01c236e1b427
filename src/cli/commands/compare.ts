import type { Command } from 'commander';
import { InputError } from '../../messages/errors.ts';
import type { Method } from '../../messages/ranking.ts';
import { type Choice, checkChoice, pairsOf } from '../compared-pairs.ts';
import { type LookupOptions, openLookups, withLookupOptions } from '../lookups.ts';
import { methodOption, whereOption, wholeNumber, windowOption, withExamples } from '../options.ts';
import { COMPARISON_LEGEND, labelOf, renderComparison } from '../render/comparison.ts';
import { print, printJsonLines, warn } from '../terminal.ts';

interface Options extends LookupOptions, Choice {
  method: Method;
  top: number;
}

export function define(command: Command): void {
  command
    .option(
      '--by <what>',
      "product, period, source, version, category, language, or an attribute's name",
      'product',
    )
    .option(
      '--a <name>',
      'the first product, source, version, language or attribute value, or a range such as 2026-01..2026-03 or 3.0..3.4',
    )
    .option('--b <name>', 'the second')
    .addOption(methodOption())
    .addOption(windowOption())
    .addOption(whereOption())
    .option('--top <n>', 'how many aspects to show, besides any that differ', wholeNumber(1), 10);
  withExamples(
    withLookupOptions(command),
    'compare reviews.csv --a kettle-2 --b kettle-3',
    'compare reviews.csv --by version --a 3.0..3.4 --b 3.5 --product kettle-2',
    'compare reviews.csv --by language --a en --b de',
    'compare reviews.csv --by country --a DE --b US --where device=tablet',
    'compare reviews.csv --by period --a 2025 --b 2026-01..',
    'compare reviews.csv --by period --window 30d',
    'compare --url http://127.0.0.1:7420 --by category --product kettle-2',
  ).action(compare);
}

async function compare(files: string[], options: Options): Promise<void> {
  checkChoice(options);
  const needsOthers = options.by === 'product' || options.by === 'category';
  const lookups = await openLookups(files, {
    ...options,
    product: needsOthers ? undefined : options.product,
  });

  let made = 0;
  for await (const pair of pairsOf(lookups, options)) {
    const [a, b] = pair.map((slice) => ({
      ...slice,
      where:
        slice.where && options.where ? [options.where, slice.where].flat() : (slice.where ?? options.where),
    }));
    const comparison = await lookups.compare(a, b, options.method);
    const empty = [comparison.a, comparison.b].find(({ ranking }) => ranking.reviews === 0);
    if (empty) {
      warn(`Nothing to compare: no review is of ${labelOf(empty.slice)}.`);
      continue;
    }
    made++;
    await (options.json
      ? printJsonLines([comparison])
      : print(`${renderComparison(comparison, options.top)}\n`));
  }
  if (made === 0) {
    throw new InputError(
      `no two sides with reviews can be made by ${options.by}; choose others with --a and --b, or --by product, period, source, version, category, language or an attribute`,
    );
  }
  if (!options.json) await print(COMPARISON_LEGEND);
}
