/**
 * Cuts the public texts into sentences and clauses with the product's own code, so that training and use
 * agree. Each line of the output is a review: {source, id, product, unhappy, sentences}.
 */
import { closeSync, existsSync, openSync, readdirSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { DEFAULT_DATA, readLines } from '../../bench/support/data.ts';
import { clauseStarts } from '../../src/language/clauses.ts';
import { splitReview } from '../../src/language/sentences.ts';
import type { Review } from '../../src/messages/review.ts';

/** A review, a labelled sentence, a pro or con, or a product with its reviews. */
interface Item extends Review {
  aspects?: { polarity: string }[];
  implicit?: { polarity: string }[];
  kind?: string;
  reviews?: Item[];
}

const { values, positionals } = parseArgs({
  options: { data: { type: 'string', default: DEFAULT_DATA } },
  allowPositionals: true,
});
const within = (folder: string, file?: string) =>
  readdirSync(join(values.data, folder)).map((name) => join(folder, name, file ?? ''));
const files = [
  ...within('reviews'),
  ...within('foreign'),
  ...within('aspects', 'train.jsonl.gz'),
  ...within('summaries', 'dev.jsonl.gz'),
  'aspects/pros-cons/all.jsonl.gz',
  'languages/mabsa-en/train.jsonl.gz',
].filter((file) => file.endsWith('.jsonl.gz') && existsSync(join(values.data, file)));

function isUnhappy({ rating, ratingScale, aspects = [], implicit = [], kind }: Item): boolean {
  if (rating !== undefined && ratingScale) return rating / ratingScale.max <= 0.6;
  return kind === 'con' || [...aspects, ...implicit].some(({ polarity }) => polarity === 'negative');
}

const out = openSync(positionals[0], 'w');
for (const file of files) {
  const items = readLines<Item>(join(values.data, file)).flatMap(
    (item) => item.reviews?.map((review) => ({ ...review, category: item.category })) ?? item,
  );
  for (const [index, item] of items.entries()) {
    const sentences = splitReview(item).map(({ field, from, text, side }) => [
      field,
      from,
      text,
      side ?? '',
      clauseStarts(text),
    ]);
    const review = {
      source: file.replace('.jsonl.gz', ''),
      id: item.id ?? String(index),
      product: item.productId ?? item.category ?? '',
      unhappy: isUnhappy(item),
      sentences,
    };
    writeSync(out, `${JSON.stringify(review)}\n`);
  }
}
closeSync(out);
