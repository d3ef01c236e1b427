// Clusters each set's leading terms by ISODATA, scores the pairs that it joins against synonyms.txt, and lists the
// pairs that the file lacks, for review. Usage: PYTHON=python3 npx tsx training/grouping/cluster.ts [--data DIR]
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { increment } from '../../src/language/classic/linear.ts';
import { isodata, PAPER_THRESHOLDS } from '../../src/language/grouping/isodata.ts';
import { loadTable } from '../../src/language/grouping/table.ts';
import { Thesaurus } from '../../src/language/grouping/thesaurus.ts';
import { CACHE, countCorpus } from './corpus.ts';

const TERMS_PER_SET = 200;
const DOMAINS = new Map([
  ['amazon-earphones', ['audio', 'electronics']],
  ['appstore-apps', ['app']],
  ['bestbuy-monitors', ['display', 'electronics']],
  ['dmaste-beauty', []],
  ['dmaste-home', ['home']],
  ['edmunds-cars', ['vehicle']],
  ['glassdoor-employers', ['employer']],
  ['memd-books', ['media']],
  ['oats-coursera', ['course']],
  ['semeval14-laptop', ['electronics']],
  ['skytrax-airlines', ['travel']],
  ['tripadvisor-hotels', ['lodging']],
  ['womens-clothing', ['clothing']],
  ['zomato-restaurants', ['dining']],
]);

const table = loadTable();
const sets = countCorpus().flatMap(({ set, terms }) => {
  const domains = DOMAINS.get(set);
  if (!domains) return [];
  const counts = new Map<string, number>();
  for (const [term, count] of terms) {
    if (/^[a-z]+$/.test(term) && table.find([term], domains)) increment(counts, table.lemma(term), count);
  }
  const leading = [...counts.keys()].slice(0, TERMS_PER_SET);
  return [{ terms: leading, aspects: leading.map((term) => table.find([term], domains)) }];
});

const [termsFile, cosinesFile] = [`${CACHE}/terms.json`, `${CACHE}/cosines.json`];
writeFileSync(termsFile, JSON.stringify(sets.map(({ terms }) => terms)));
execFileSync(process.env.PYTHON ?? 'python3', [
  fileURLToPath(new URL('embed.py', import.meta.url)),
  termsFile,
  cosinesFile,
]);
const miniLm: number[][][] = JSON.parse(readFileSync(cosinesFile, 'utf8'));
const thesaurus = new Thesaurus();
const wordNet = sets.map(({ terms }) => thesaurus.cosines(terms));
const strict = sets.map(({ terms }) => thesaurus.strictCosines(terms));
const both = wordNet.map((rows, set) =>
  rows.map((row, a) => row.map((value, b) => (value + miniLm[set][a][b]) / 2)),
);

const pairsOf = (points: number[]) => points.flatMap((a, at) => points.slice(at + 1).map((b) => [a, b]));
const proposals = new Set<string>();

function measure(features: string, cosines: number[][][], merge: number): void {
  let [joined, right, wanted] = [0, 0, 0];
  sets.forEach(({ terms, aspects }, at) => {
    wanted += pairsOf([...terms.keys()]).filter(([a, b]) => aspects[a] === aspects[b]).length;
    for (const [a, b] of isodata(cosines[at], { ...PAPER_THRESHOLDS, merge }).flatMap(pairsOf)) {
      joined++;
      if (aspects[a] === aspects[b]) right++;
      else proposals.add(`${terms[a]}=${terms[b]}`);
    }
  });
  const percent = (share: number) => `${Math.round(100 * share)}%`;
  console.log(
    `| ${features} | ${merge} | ${joined} | ${percent(right / joined)} | ${percent(right / wanted)} |`,
  );
}

console.log(
  '| Features | Merge under | Pairs joined | Precision | Recall |\n| --- | --- | --- | --- | --- |',
);
measure('WordNet synonyms', wordNet, 0.2);
measure('WordNet synonyms, main senses equal', strict, 0.2);
for (const merge of [0.2, 0.3]) measure('MiniLM vectors', miniLm, merge);
for (const merge of [0.2, 0.3]) measure('Both', both, merge);
console.error([...proposals].join(' '));
