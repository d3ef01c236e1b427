import { readFileSync } from 'node:fs';
import type { Profiler } from 'node:inspector';
import { join } from 'node:path';
import { ASPECTRANK, timed } from '../support/process.ts';
import { printTable } from '../support/table.ts';
import { fileOf, folder, SIZES } from './inputs.ts';

/** A sample belongs to the first of these that matches the innermost function of ours or of ONNX Runtime. */
const PARTS: [name: string, place: RegExp][] = [
  ['The networks, in ONNX Runtime', /onnxruntime/],
  ['Their words, vectors and decoding', /\/dist\/language\/(?:neural\/|themes\/(?:pool|clause))/],
  ['Finding and counting themes', /\/dist\/themes\//],
  ['Sentences, aspect names and verdicts', /\/dist\/language\//],
  ['Reading and checking reviews', /\/dist\/(?:intake|messages)\//],
  ['Ranking, summaries and alerts', /\/dist\//],
];
const REST = 'Start-up and garbage collection';

function sharesOf({ nodes }: Profiler.Profile): Map<string, number> {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const total = nodes.reduce((sum, { hitCount = 0 }) => sum + hitCount, 0);
  const shares = new Map<string, number>();
  const visit = ({ callFrame, hitCount = 0, children = [] }: Profiler.ProfileNode, callers: string) => {
    const url = callFrame.url.replace(/.*node_modules\/(?!onnxruntime).*/, '');
    const part = PARTS.find(([, place]) => place.test(url))?.[0] ?? callers;
    shares.set(part, (shares.get(part) ?? 0) + hitCount / total);
    for (const child of children.flatMap((id) => byId.get(id) ?? [])) visit(child, part);
  };
  visit(nodes[0], REST);
  return shares;
}

/** Where the time of `analyze` goes, on one thread. */
export async function reportProfile(): Promise<void> {
  const [node, main] = ASPECTRANK;
  const profiled = [node, '--cpu-prof', `--cpu-prof-dir=${folder}`, '--cpu-prof-name=profile.json', main];
  const columns: Map<string, number>[] = [];
  for (const size of SIZES) {
    await timed([...profiled, 'analyze', fileOf(size), '--json', '--threads=1']);
    columns.push(sharesOf(JSON.parse(readFileSync(join(folder, 'profile.json'), 'utf8'))));
  }
  printTable(
    ['Reviews', ...SIZES.map(String)],
    [...PARTS.map(([name]) => name), REST].map((name) => [
      name,
      ...columns.map((shares) => `${Math.round(100 * (shares.get(name) ?? 0))}%`),
    ]),
  );
}
