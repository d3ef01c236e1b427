import type { Command } from 'commander';
import { z } from 'zod';
import { compareStamps, type Stamp, stampOf } from '../../messages/change.ts';
import type { Slice } from '../../messages/comparison.ts';
import { describeIssues, InputError } from '../../messages/errors.ts';
import { accept } from '../../messages/incoming.ts';
import { compareNames } from '../../messages/names.ts';
import { Mention } from '../../messages/opinions.ts';
import type { Method, Ranking } from '../../messages/ranking.ts';
import { Id, isReview, type Review } from '../../messages/review.ts';
import { OpinionTable, type RatedOpinions } from '../../ranking/opinion-table.ts';
import { rank } from '../../ranking/rank.ts';
import { inSlice } from '../../ranking/slice.ts';
import { Tally } from '../../store/tally.ts';
import { Window } from '../../store/window.ts';
import { readJsonLines } from '../input.ts';
import {
  jsonOption,
  methodOption,
  productOption,
  wholeNumber,
  windowOption,
  withExamples,
} from '../options.ts';
import { RANKING_LEGEND, renderRanking } from '../render/ranking.ts';
import { print, printJsonLines } from '../terminal.ts';

interface Options extends Pick<Slice, 'from' | 'to' | 'source'> {
  method: Method;
  product?: string;
  productVersion?: string;
  window?: number;
  top: number;
  json?: boolean;
}

type Tagged = Review & RatedOpinions;

const Found = z.object({
  foreign: z.boolean().optional(),
  mentions: z.array(
    z.object({
      aspect: Id,
      polarity: Mention.shape.polarity,
      proper: Mention.shape.proper,
      term: Mention.shape.term
        .nullable()
        .transform((term) => term || undefined)
        .optional(),
      kind: Mention.shape.kind
        .nullable()
        .transform((kind) => kind ?? undefined)
        .optional(),
    }),
    { error: 'expected a list; tag reviews first, with: aspectrank tag FILE --json' },
  ),
});

/** An opinions line from any tagger, or a deletion. Its other fields pass the same gate as a review's. */
const Line = z.record(z.string(), z.unknown(), 'expected a JSON object').transform((line, context) => {
  const refuse = (message: string) => {
    context.addIssue(message);
    return z.NEVER;
  };
  if ((line.id ?? '') === '') return refuse('id: every line needs one');
  // The words play no part in a ranking, so a stand-in takes their place and they are not kept.
  const { submission, cause } = accept({ ...line, type: 'review', title: '-', text: '', pros: '', cons: '' });
  if (submission?.type !== 'review') return refuse(`${cause}`);
  if (!isReview(submission)) return submission;
  const { data, error } = Found.safeParse(line);
  return data ? Object.assign(submission, data) : refuse(describeIssues(error));
});

export function define(command: Command): void {
  command
    .argument('<file...>', 'JSON Lines of opinions, or - for standard input')
    .addOption(methodOption())
    .addOption(productOption())
    .addOption(windowOption())
    .option('--from <time>', 'rank only reviews from this year, month, day or moment on')
    .option('--to <time>', 'rank only reviews up to the end of this one')
    .option('--source <name>', 'rank only reviews from this source')
    .option('--product-version <name>', 'rank only reviews of this version')
    .option('--top <n>', 'how many aspects to show', wholeNumber(1), 10)
    .addOption(jsonOption());
  withExamples(
    command,
    'tag reviews.csv --json | aspectrank rank - --method hybrid',
    'rank opinions.jsonl --from 2026-01 --to 2026-03 --source shop --json',
  ).action(rankFiles);
}

async function rankFiles(files: string[], options: Options): Promise<void> {
  const { product, productVersion, source, from, to } = options;
  const belongs = inSlice({ productId: product, version: productVersion, source, from, to });
  const products = await readProducts(files);
  const rankings = Array.from(products, ([productId, reviews]) => ({
    productId,
    reviews: reviews.filter(belongs),
  }))
    .filter(({ reviews }) => reviews.length > 0)
    .sort((a, b) => b.reviews.length - a.reviews.length || compareNames(a.productId, b.productId))
    .map(({ productId, reviews }) => rankProduct(productId, reviews, options));
  if (rankings.length === 0 && [product, productVersion, source, from, to].some(Boolean)) {
    throw new InputError('no review is of that product, period, source and version; ask for a wider slice');
  }
  if (options.json) return printJsonLines(rankings);
  for (const ranking of rankings) await print(`${renderRanking(ranking, options.top)}\n`);
  await print(RANKING_LEGEND);
}

/** Each product's current reviews: of the lines with one id, that with the latest stamp counts. */
async function readProducts(files: string[]): Promise<Map<string, Tagged[]>> {
  const products = new Map<string, Map<string, { stamp: Stamp; review?: Tagged }>>();
  const now = Date.now();
  let offset = 0;
  for await (const lines of readJsonLines(files, Line)) {
    for (const line of lines) {
      const versions = products.get(line.productId) ?? new Map();
      products.set(line.productId, versions);
      const stamp = stampOf(line, now, offset++);
      const held = versions.get(line.id);
      if (held && compareStamps(stamp, held.stamp) < 0) continue;
      versions.set(line.id, { stamp, review: 'mentions' in line ? line : undefined });
    }
  }
  return new Map(
    Array.from(products, ([productId, versions]) => [
      productId,
      [...versions.values()].flatMap(({ review }) => review ?? []),
    ]),
  );
}

function rankProduct(productId: string, reviews: Tagged[], { method, window: length }: Options): Ranking {
  const table = new OpinionTable();
  const window = length === undefined ? undefined : new Window<Tagged>(length, [table]);
  const [names, categories] = [new Tally('productName'), new Tally('category')];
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
    productName: names.ranked()[0]?.name,
    category: categories.ranked()[0]?.name,
    ...rank(table, { method }).figures,
    reviews: reviews.length,
    window: ranked,
  };
}
