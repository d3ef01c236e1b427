import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Mention } from '../../src/messages/opinions.ts';
import { readLines, scratchFolder, writeLines } from '../support/data.ts';
import { ASPECTRANK } from '../support/process.ts';

export type Found = Pick<Mention, 'aspect' | 'term' | 'kind' | 'from' | 'to' | 'polarity'> & {
  confidence?: number;
};

export const peerScript = (name: string) => fileURLToPath(new URL(`../peers/${name}.py`, import.meta.url));

export const tagCommand = (analyzer: string) => [...ASPECTRANK, 'tag', '--json', '--analyzer', analyzer];

const folder = scratchFolder();

/** Runs a command on the texts, each as a review that says nothing of its product. */
export async function tagTexts(command: string[], texts: readonly string[]): Promise<Map<string, Found[]>> {
  const distinct = [...new Set(texts)];
  const reviews = distinct.map((text, index) => ({ productId: 'p1', id: `r${index}`, text }));
  const output = join(folder, 'opinions.jsonl');
  const [program, ...args] = [...command, writeLines(join(folder, 'reviews.jsonl'), reviews)];
  writeFileSync(output, execFileSync(program, args, { stdio: 'pipe', maxBuffer: Infinity }));
  const opinions = readLines<{ mentions: Found[] }>(output);
  if (opinions.length !== distinct.length) throw new Error(`${command.join(' ')} left reviews out.`);
  return new Map(distinct.map((text, index) => [text, opinions[index].mentions]));
}
