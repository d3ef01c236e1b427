import { type Command, Option } from 'commander';
import { UsageError } from '../../messages/errors.ts';
import { rankingCsv } from '../../messages/ranking-csv.ts';
import { plural } from '../../messages/wording.ts';
import { rankerSettings } from '../../pipeline/settings.ts';
import { type ProductResult, productResults } from '../../queries/results.ts';
import { isWhole } from '../../ranking/slice.ts';
import { type AnalysisOptions, analyzeFiles, withAnalysisOptions } from '../analysis.ts';
import {
  emptySlice,
  jsonOption,
  type SliceOptions,
  sliceOf,
  wholeNumber,
  withExamples,
  withRankerOptions,
  withSliceOptions,
} from '../options.ts';
import { renderAlert } from '../render/alert.ts';
import { renderQuotation } from '../render/quotation.ts';
import { RANKING_LEGEND, renderRanking } from '../render/ranking.ts';
import { THEMES_LEGEND } from '../render/themes.ts';
import { checkReportPath, writeReport } from '../report.ts';
import { colors, print, printJsonLines, warn, write } from '../terminal.ts';

interface Options extends AnalysisOptions, SliceOptions {
  json?: boolean;
  csv?: boolean;
  report?: string;
  top: number;
}

const PRODUCTS_SHOWN = 25;
const ALERTS_SHOWN = 3;

export function define(command: Command): void {
  command
    .argument('<file...>', 'review files, or - for standard input')
    .addOption(jsonOption())
    .addOption(new Option('--csv', 'print the rankings as CSV').conflicts('json'))
    .option('--report <out.html>', 'also write a self-contained page')
    .option('--top <n>', 'how many themes and aspects to show', wholeNumber(1), 10);
  withExamples(
    withRankerOptions(withAnalysisOptions(withSliceOptions(command))),
    'analyze reviews.csv',
    'analyze export.xlsx --product kettle --window 90d --report kettle.html',
    'analyze reviews.csv --where country=DE --from 2026-03',
    'analyze reviews.jsonl.gz --json',
  ).action(analyze);
}

async function analyze(files: string[], options: Options): Promise<void> {
  const slice = sliceOf(options);
  if (options.report && !isWhole(slice))
    throw new UsageError('A report is of all reviews. Leave out --report, or the options that narrow them.');
  if (options.report) await checkReportPath(options.report, files);
  const queries = await analyzeFiles(files, options);
  if (options.report) {
    await writeReport(options.report, queries);
    warn(`Wrote ${options.report}`);
  }
  const results = await productResults(queries, slice, rankerSettings(options));
  if (results.length === 0 && !isWhole(slice)) throw emptySlice();
  if (options.csv) return write(rankingCsv(results.map(({ ranking }) => ranking)));
  if (options.json) {
    for (const { ranking, themes, summary, alerts } of results) {
      await printJsonLines([ranking, summary, themes, ...alerts]);
    }
    return;
  }
  for (const result of results.slice(0, PRODUCTS_SHOWN))
    await print(`${renderResult(result, options.top)}\n`);
  await print(`${THEMES_LEGEND}\n${RANKING_LEGEND}`);
  if (results.length > PRODUCTS_SHOWN) {
    const others = plural(results.length - PRODUCTS_SHOWN, 'product');
    await print(`\nNot shown: ${others} with fewer reviews. Use --product ID, --csv or --json.`);
  }
}

function renderResult({ ranking, themes, summary, alerts }: ProductResult, top: number): string {
  const parts = [renderRanking(ranking, top, themes)];
  if (summary.sentences.length > 0) parts.push(summary.sentences.map(renderQuotation).join('\n'));
  parts.push(...alerts.slice(0, ALERTS_SHOWN).map((alert) => renderAlert(alert).replace(/^/gm, '  ')));
  if (alerts.length > ALERTS_SHOWN) {
    parts.push(colors.dim(`  … and ${plural(alerts.length - ALERTS_SHOWN, 'earlier alert')}`));
  }
  return parts.join('\n\n');
}
