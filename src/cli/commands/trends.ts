import { type Command, Option } from 'commander';
import { PERIODS, type Period } from '../../messages/trend.ts';
import { plural } from '../../messages/wording.ts';
import { type LookupOptions, openLookups, productIdsOf, withLookupOptions } from '../lookups.ts';
import { type SliceOptions, sliceOf, wholeNumber, withExamples, withSliceOptions } from '../options.ts';
import { undatedNote } from '../render/alert.ts';
import { aspectsToDraw, renderTrends, TRENDS_LEGEND } from '../render/trends.ts';
import { print, printJsonLines, warn } from '../terminal.ts';

interface Options extends LookupOptions, SliceOptions {
  period: Period;
  last: number;
  aspect?: string;
}

const PRODUCTS_SHOWN = 25;

export function define(command: Command): void {
  command
    .addOption(new Option('--period <length>', 'the step of the series').choices(PERIODS).default('week'))
    .option('--last <n>', 'how many periods to draw; --json prints all', wholeNumber(1, 1000), 26)
    .addOption(new Option('--aspect <id>', "one aspect's figures, period by period").conflicts('json'));
  withExamples(
    withLookupOptions(withSliceOptions(command)),
    'trends reviews.csv --period month',
    'trends reviews.csv --product kettle-2 --aspect lid',
    'trends reviews.csv --where country=DE --from 2026',
    'trends --url http://127.0.0.1:7420 --product kettle-2 --period day --json',
  ).action(showTrends);
}

async function showTrends(files: string[], options: Options): Promise<void> {
  const { period, json } = options;
  const slice = sliceOf(options);
  const lookups = await openLookups(files, options);
  const productIds = await productIdsOf(lookups, options);

  let shown = 0;
  for (const [place, productId] of productIds.entries()) {
    if (!json && shown === PRODUCTS_SHOWN) {
      await print(
        `Not shown: ${plural(productIds.length - place, 'product')}. Use --product ID or --json.\n`,
      );
      break;
    }
    const { from, undated } = await lookups.facets(productId, slice);
    if (from === undefined) continue;
    shown++;
    if (json) await printJsonLines(await lookups.trends(productId, period, slice));
    else {
      const [ranking, alerts] = [
        await lookups.ranking(productId, slice),
        await lookups.alerts(productId, slice),
      ];
      const trends = await lookups.trends(productId, period, slice, aspectsToDraw(ranking, alerts, options));
      await print(`${renderTrends(ranking, trends, alerts, options)}\n`);
    }
    if (undated > 0) warn(undatedNote(productId, undated));
  }
  if (shown === 0)
    warn(
      `No review${Object.values(slice).some(Boolean) ? ' of that slice' : ''} has a date, so there are no trends. A review gives its date as createdAt.`,
    );
  else if (!json && options.aspect === undefined) await print(TRENDS_LEGEND);
}
