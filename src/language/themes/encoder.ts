import { readModel } from '../neural/model.ts';
import { loadNetwork, type Network } from '../neural/network.ts';
import { passesOf, readWords } from '../neural/windows.ts';
import { splitWords } from '../neural/words.ts';
import { splitReview } from '../sentences.ts';
import type { Clause } from './clause.ts';
import { ClausePool } from './pool.ts';

let loaded: Promise<Network> | undefined;

export function themeNetwork(): Promise<Network> {
  loaded ??= readModel('themes').then(loadNetwork);
  return loaded;
}

/** For the words of a theme's definition. It gives every clause of each text, vague ones too. */
export async function encode(texts: readonly string[]): Promise<Clause[][]> {
  const network = await themeNetwork();
  const passages = texts.flatMap((text, owner) => splitReview({ text }).map((each) => ({ ...each, owner })));
  const pool = new ClausePool(passages, 0);
  for (const pass of passesOf(passages, splitWords)) {
    readWords(pass, await network(pass.map(({ read }) => read)), pool.read);
  }
  const clauses = texts.map((): Clause[] => []);
  for (const clause of pool.finish()) clauses[passages[clause.sentence].owner].push(clause);
  return clauses;
}
