import { type Command, Option } from 'commander';
import { Alert } from '../../messages/alert.ts';
import { Page, ProductCard } from '../../messages/api.ts';
import { UsageError } from '../../messages/errors.ts';
import { Ranking } from '../../messages/ranking.ts';
import { PERIODS, type Period, Trend } from '../../messages/trend.ts';
import { Client } from '../../server/client.ts';
import { type AnalysisOptions, analyzeFiles, withAnalysisOptions } from '../analysis.ts';
import { jsonOption, tokenOption, urlOption, wholeNumber, withExamples } from '../options.ts';
import { plural } from '../render/layout.ts';
import { renderTrends, TRENDS_LEGEND } from '../render/trends.ts';
import { print, printJsonLines, warn } from '../terminal.ts';

interface Options extends AnalysisOptions {
  period: Period;
  last: number;
  aspect?: string;
  json?: boolean;
  url?: string;
  token?: string;
}

/** The same look-ups, of files or of a server. */
interface Source {
  products(): Promise<ProductCard[]>;
  ranking(productId: string): Promise<Ranking>;
  trends(productId: string): Promise<Trend[]>;
  alerts(productId: string): Promise<Alert[]>;
}

const PRODUCTS_SHOWN = 25;

export function define(command: Command): void {
  command
    .argument('[file...]', 'review files, or - for standard input')
    .addOption(new Option('--period <length>', 'the step of the series').choices(PERIODS).default('week'))
    .option('--last <n>', 'how many periods to draw; --json prints all', wholeNumber(1, 1000), 26)
    .addOption(new Option('--aspect <id>', "one aspect's figures, period by period").conflicts('json'))
    .addOption(jsonOption())
    .addOption(urlOption())
    .addOption(tokenOption());
  withExamples(
    withAnalysisOptions(command),
    'trends reviews.csv --period month',
    'trends reviews.csv --product kettle-2 --aspect lid',
    'trends --url http://127.0.0.1:7420 --product kettle-2 --period day --json',
  ).action(showTrends);
}

async function showTrends(files: string[], options: Options): Promise<void> {
  const { url, product, json } = options;
  if (files.length > 0 === (url !== undefined)) throw new UsageError('Give either review files or --url.');
  const source = url === undefined ? await fromFiles(files, options) : fromServer(url, options);
  const productIds = product ? [product] : (await source.products()).map(({ productId }) => productId);

  let shown = 0;
  for (const [place, productId] of productIds.entries()) {
    if (!json && shown === PRODUCTS_SHOWN) {
      await print(
        `Not shown: ${plural(productIds.length - place, 'product')}. Use --product ID or --json.\n`,
      );
      break;
    }
    const trends = await source.trends(productId);
    if (trends.length === 0) continue;
    shown++;
    if (json) await printJsonLines(trends);
    else
      await print(
        `${renderTrends(await source.ranking(productId), trends, await source.alerts(productId), options)}\n`,
      );
  }
  if (shown === 0)
    warn('No review has a date, so there are no trends. A review gives its date as createdAt.');
  else if (!json && options.aspect === undefined) await print(TRENDS_LEGEND);
}

async function fromFiles(files: string[], options: Options): Promise<Source> {
  const queries = await analyzeFiles(files, options);
  return {
    products: async () => (await queries.products()).items,
    ranking: (id) => queries.ranking(id),
    trends: async (id) => (await queries.trends(id, { period: options.period })).items,
    alerts: async (id) => (await queries.alerts(id)).items,
  };
}

function fromServer(url: string, { token, period }: Options): Source {
  const client = new Client({ url, token });
  return {
    products: () => client.all(['products'], Page(ProductCard)),
    ranking: (id) => client.get(['products', id, 'ranking'], Ranking),
    trends: (id) => client.all(['products', id, 'trends'], Page(Trend), { period }),
    alerts: (id) => client.all(['products', id, 'alerts'], Page(Alert)),
  };
}
