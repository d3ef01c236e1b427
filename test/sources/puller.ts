import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { readSources } from '../../src/sources/sources-file.ts';
import { scratchFolder } from '../support/command.ts';

/** Writes a sources file, with other files beside it. */
export function sourcesFile(sources, files = {}) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries({ ...files, 'sources.yaml': stringify({ sources }) })) {
    writeFileSync(join(folder, name), content);
  }
  return join(folder, 'sources.yaml');
}

/** One source, with its positions kept as JSON. `poll` gives what it handed over. */
export async function pullerOf(entry, files = {}, remembers = 1000) {
  const [source] = await readSources(sourcesFile([{ product: 'kettle', ...entry }], files));
  const positions = new Map();
  const puller = {
    taken: [],
    skipped: [],
    positions,
    refuses: (_submissions) => false,
    async poll() {
      const before = puller.taken.length;
      await source.poll({
        signal: new AbortController().signal,
        remembers,
        async submit(submissions) {
          if (puller.refuses(submissions)) throw new Error('the log is full');
          puller.taken.push(...submissions);
        },
        skip: (cause) => puller.skipped.push(cause),
        position: async (key) => JSON.parse(positions.get(key) ?? 'null') ?? undefined,
        move: async (key, position) => void positions.set(key, JSON.stringify(position)),
      });
      return puller.taken.slice(before);
    },
  };
  return puller;
}

export const idsOf = (reviews) => reviews.map(({ id }) => id).sort();
