import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Polarity } from '../../src/messages/opinions.ts';
import type { Review } from '../../src/messages/review.ts';
import { readLines } from '../support/data.ts';

export interface Target {
  from: number;
  to: number;
  polarity: Polarity;
  category: string;
}

export interface Labelled {
  id: string;
  text: string;
  aspects: Target[];
}

/** The languages of `semeval16`, which is native text, or of `mabsa`, which is translated. */
export const languagesOf = (data: string, family: 'semeval16' | 'mabsa') =>
  readdirSync(join(data, 'languages')).flatMap((set) => (set.startsWith(family) ? set.slice(-2) : []));

export const readLabelledSet = (data: string, set: string, split: string) =>
  readLines<Labelled>(join(data, `languages/${set}/${split}.jsonl.gz`));

/** Real reviews, by language. */
export function readForeign(data: string): Map<string, Review[]> {
  const files = readdirSync(join(data, 'foreign')).filter((file) => file.endsWith('.jsonl.gz'));
  return new Map(files.map((file) => [file.slice(0, 2), readLines<Review>(join(data, 'foreign', file))]));
}

/** A quarter of the real reviews are never trained on. */
export const isHeldOut = ({ id }: Review) => createHash('sha256').update(id).digest()[0] < 64;

/** A translation can lose a target or move it, so only one that is alone in its category is paired. */
export function counterpart(target: Target, own: Labelled, other: Labelled): Target | undefined {
  const alike = ({ aspects }: Labelled) => aspects.filter(({ category }) => category === target.category);
  const isOneSpan = (targets: Target[]) => new Set(targets.map(({ from }) => from)).size === 1;
  return isOneSpan(alike(own)) && isOneSpan(alike(other)) ? alike(other)[0] : undefined;
}
