/**
 * Writes what the word vectors learn from into a folder: sentences.tsv (set, stems, text) and words.tsv
 * (a stem and its commonest spelling, commonest stem first).
 * The product's own splitter and stemmer make them, so that training and use agree.
 */
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { splitReview } from '../../src/language/sentences.ts';
import { hashOf, wordsOf } from '../../src/summaries/words.ts';

/** Hotels and cars would otherwise drown the rest. */
const SENTENCES_PER_SET = 130_000;
const LEAST_USES = 3;

const { values, positionals } = parseArgs({
  options: { data: { type: 'string', default: '../shared/data' } },
  allowPositionals: true,
});
const { data } = values;
const [work] = positionals;
const files = [
  ...readdirSync(join(data, 'reviews')).map((name) => join('reviews', name)),
  ...readdirSync(join(data, 'aspects')).map((name) => join('aspects', name, 'train.jsonl.gz')),
].filter((file) => file.endsWith('.jsonl.gz') && !file.includes('ud-ewt') && existsSync(join(data, file)));

const lines: string[] = [];
const uses = new Map<string, number>();
for (const file of files) {
  const reviews = gunzipSync(readFileSync(join(data, file)))
    .toString()
    .trimEnd()
    .split('\n')
    .map((line) => ({ line, order: hashOf(line.slice(0, 200)) }))
    .sort((a, b) => a.order - b.order);
  const full = lines.length + SENTENCES_PER_SET;
  for (const { line } of reviews) {
    for (const { text } of splitReview(JSON.parse(line))) {
      const words = wordsOf(text);
      for (const word of words) uses.set(word.text, (uses.get(word.text) ?? 0) + 1);
      if (words.length < 3) continue;
      lines.push([file, words.map(({ stem }) => stem).join(' '), text.replace(/\s+/g, ' ')].join('\t'));
    }
    if (lines.length >= full) break;
  }
}

const spellings = new Map<string, string>();
for (const [text, count] of [...uses].sort((a, b) => b[1] - a[1])) {
  const [{ stem }] = wordsOf(text);
  if (count >= LEAST_USES && /^[a-z0-9']+$/.test(stem) && !spellings.has(stem)) spellings.set(stem, text);
}
writeFileSync(join(work, 'sentences.tsv'), `${lines.join('\n')}\n`);
writeFileSync(join(work, 'words.tsv'), [...spellings].map((pair) => pair.join('\t')).join('\n'));
