import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { type Resolved, resolve } from '../../src/interpret/resolved.ts';
import type { Analyzer } from '../../src/language/analyzer.ts';
import type { Review } from '../../src/messages/review.ts';
import { opinionsOf } from '../../src/pipeline/analyze.ts';

export const DEFAULT_DATA = '../shared/data';

/** A JSON Lines file, gzipped if its name says so. */
export function readLines<Item>(path: string): Item[] {
  const bytes = readFileSync(path);
  return (path.endsWith('.gz') ? gunzipSync(bytes) : bytes)
    .toString()
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
}

export const readReviewSet = (data: string, set: string) =>
  readLines<Review>(join(data, `reviews/${set}.jsonl.gz`));

export async function tagAll(analyzer: Analyzer, reviews: readonly Review[]): Promise<Resolved[]> {
  const tagged: Resolved[] = [];
  for (let at = 0; at < reviews.length; at += 256) {
    const batch = reviews.slice(at, at + 256);
    tagged.push(
      ...(await analyzer.analyze(batch)).map((analysis, index) =>
        resolve(opinionsOf(batch[index], analysis)),
      ),
    );
  }
  return tagged;
}

const scratch = mkdtempSync(join(tmpdir(), 'aspectrank-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** A folder that lasts until the process exits. */
export function scratchFolder(): string {
  return mkdtempSync(join(scratch, 'folder-'));
}

export function writeLines(path: string, items: readonly unknown[]): string {
  writeFileSync(path, items.map((item) => `${JSON.stringify(item)}\n`).join(''));
  return path;
}
