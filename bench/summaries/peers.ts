import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { type Quotation, quote } from '../../src/messages/opinions.ts';
import { lengthOf } from '../../src/summaries/words.ts';
import { options } from './options.ts';
import type { Product } from './sets.ts';

const SCRIPT = fileURLToPath(new URL('../peers/lexrank_bm25.py', import.meta.url));

/** Has a peer rank the same sentences that aspectrank chooses from. */
export function runPeer(
  method: 'lexrank' | 'bm25',
  products: readonly Pick<Product, 'reviews' | 'queries'>[],
): { orders: Quotation[][]; seconds: number }[] {
  const sentences = products.map(({ reviews }) =>
    reviews.flatMap((opinions) => opinions.sentences.map((_, at) => quote(opinions, at))),
  );
  const input = products.map(({ queries }, at) =>
    JSON.stringify({
      sentences: sentences[at].map(({ text }) => text),
      queries: queries.map(({ query }) => query),
    }),
  );
  return execFileSync(options.python, [SCRIPT, method], { input: input.join('\n'), maxBuffer: 2 ** 30 })
    .toString()
    .trimEnd()
    .split('\n')
    .map((line, at) => {
      const { orders, seconds }: { orders: number[][]; seconds: number } = JSON.parse(line);
      return { orders: orders.map((order) => order.map((number) => sentences[at][number])), seconds };
    });
}

/** The best sentences that fit a length limit, less exact repeats. */
export function fill(ranked: readonly Quotation[], words: number): Quotation[] {
  const chosen: Quotation[] = [];
  let left = words;
  for (const sentence of ranked) {
    const length = lengthOf(sentence.text);
    if (length > left || chosen.some(({ text }) => text === sentence.text)) continue;
    chosen.push(sentence);
    left -= length;
  }
  return chosen;
}
