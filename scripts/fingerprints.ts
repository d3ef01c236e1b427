// Writes models/fingerprints.json. Run it after changing the analyzer's code, a model or a word list.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'esbuild';

interface Part {
  entry: string;
  /** Folders of src/language that it never loads. */
  skips: string[];
  /** Folders of models/ that it reads. Its word lists are those that its code names. */
  reads: string[];
}

const PARTS: Record<string, Part> = {
  neural: {
    entry: 'analyzer.ts',
    skips: ['classic'],
    reads: ['grouping', 'multilingual', 'neural', 'themes', 'verdict'],
  },
  classic: {
    entry: 'analyzer.ts',
    skips: ['multilingual', 'neural'],
    reads: ['classic', 'grouping', 'verdict'],
  },
  // Clause vectors can be compared for as long as these weights stay, whatever else changes.
  encoder: { entry: '', skips: [], reads: ['themes'] },
};

/** The code that an entry reaches in src/language, without its comments, layout and local names. */
async function codeOf(root: string, { entry, skips }: Part): Promise<string> {
  const language = resolve(root, 'src/language');
  const onlyOwn: Plugin = {
    name: 'only-own',
    setup({ onResolve }) {
      onResolve({ filter: /^\./ }, ({ path, resolveDir }) => {
        // What counts as a tag is shared with the dashboard, and decides what is read.
        if (/\/tags\.(?:ts|json)$/.test(path)) return undefined;
        const [folder] = relative(language, resolve(resolveDir, path)).split(sep);
        return folder === '..' || skips.includes(folder) ? { external: true } : undefined;
      });
    },
  };
  const { outputFiles } = await build({
    entryPoints: [join(language, entry)],
    plugins: [onlyOwn],
    bundle: true,
    minify: true,
    write: false,
    format: 'esm',
    packages: 'external',
    platform: 'node',
  });
  return outputFiles[0].text;
}

async function fingerprintOf(root: string, part: Part): Promise<string> {
  const code = part.entry && (await codeOf(root, part));
  const hash = createHash('sha256').update(code);
  const filesIn = (folder: string) => readdirSync(join(root, 'models', folder)).sort();
  for (const folder of part.reads) {
    for (const file of filesIn(folder).filter((name) => !name.endsWith('.md'))) {
      hash.update(readFileSync(join(root, 'models', folder, file)));
    }
  }
  for (const file of filesIn('words')) {
    if (!code.includes(`("${file.replace('.txt', '')}")`) && !code.includes(`words/${file}`)) continue;
    const lines = readFileSync(join(root, 'models/words', file), 'utf8').split(/\r?\n/);
    hash.update(lines.filter((line) => line !== '' && !line.startsWith('#')).join('\n'));
  }
  return hash.digest('hex').slice(0, 16);
}

export async function fingerprintsOf(root: string): Promise<Record<string, string>> {
  const fingerprints: Record<string, string> = {};
  for (const [name, part] of Object.entries(PARTS)) fingerprints[name] = await fingerprintOf(root, part);
  return fingerprints;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync('models/fingerprints.json', `${JSON.stringify(await fingerprintsOf('.'), null, 2)}\n`);
}
