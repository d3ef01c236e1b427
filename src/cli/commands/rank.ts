import type { Command } from 'commander';
import { loadMethod } from '../../baselines/load.ts';
import type { Resolved } from '../../interpret/resolved.ts';
import { compareNames } from '../../messages/names.ts';
import type { Method, Ranking } from '../../messages/ranking.ts';
import { OpinionTable } from '../../ranking/opinion-table.ts';
import { rank } from '../../ranking/rank.ts';
import { inSlice, isWhole } from '../../ranking/slice.ts';
import { LabelCounts } from '../../store/label-counts.ts';
import { Window } from '../../store/window.ts';
import {
  emptySlice,
  jsonOption,
  methodOption,
  productOption,
  type SliceOptions,
  sliceOf,
  wholeNumber,
  windowOption,
  withExamples,
  withSliceOptions,
} from '../options.ts';
import { RANKING_LEGEND, renderRanking } from '../render/ranking.ts';
import { readTagged, type TaggedProduct } from '../tagged-input.ts';
import { print, printJsonLines } from '../terminal.ts';

interface Options extends SliceOptions {
  method: Method;
  product?: string;
  window?: number;
  top: number;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<file...>', 'JSON Lines of opinions, or - for standard input')
    .addOption(methodOption())
    .addOption(productOption())
    .addOption(windowOption())
    .option('--top <n>', 'how many aspects to show', wholeNumber(1), 10)
    .addOption(jsonOption());
  withExamples(
    withSliceOptions(command),
    'tag reviews.csv --json | aspectrank rank - --method hybrid',
    'rank opinions.jsonl --from 2026-01 --to 2026-03 --source shop --json',
  ).action(rankFiles);
}

async function rankFiles(files: string[], options: Options): Promise<void> {
  const slice = { productId: options.product, ...sliceOf(options) };
  const belongs = inSlice(slice);
  await loadMethod(options.method);
  const products = await readTagged(files);
  const rankings = products
    .map((product) => ({ ...product, reviews: product.reviews.filter(belongs) }))
    .filter(({ reviews }) => reviews.length > 0)
    .sort((a, b) => b.reviews.length - a.reviews.length || compareNames(a.productId, b.productId))
    .map((product) => rankProduct(product, options));
  if (rankings.length === 0 && !isWhole(slice)) throw emptySlice();
  if (options.json) return printJsonLines(rankings);
  for (const ranking of rankings) await print(`${renderRanking(ranking, options.top)}\n`);
  await print(RANKING_LEGEND);
}

function rankProduct(
  { productId, name, reviews }: TaggedProduct,
  { method, window: length }: Options,
): Ranking {
  const table = new OpinionTable();
  const window = length === undefined ? undefined : new Window<Resolved>(length, [table]);
  const [names, categories] = [new LabelCounts('productName'), new LabelCounts('category')];
  for (const review of reviews) {
    (window ?? table).add(review);
    names.add(review);
    categories.add(review);
  }
  const ranked = window?.settle();
  return {
    type: 'ranking',
    productId,
    version: 1,
    productName: name ?? names.ranked()[0]?.name,
    category: categories.ranked()[0]?.name,
    ...rank(table, { method }).figures,
    reviews: reviews.length,
    window: ranked,
  };
}
