import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** A file or folder among the models that ship with the package. */
export function shippedPath(name: string): string {
  return fileURLToPath(new URL(`../../models/${name}`, import.meta.url));
}

/** The lines of a shipped list, less blank ones and `#` comments. */
export function readLines(name: string): string[] {
  return readFileSync(shippedPath(name), 'utf8')
    .split(/\r?\n/)
    .filter((line) => line !== '' && !line.startsWith('#'));
}

/** A list in `models/words` whose lines read `label: entry, entry`. A label may take several lines. */
export function readLabelled(name: string): Map<string, string[]> {
  const lists = new Map<string, string[]>();
  for (const line of readLines(`words/${name}.txt`)) {
    const [label, entries] = line.split(': ');
    lists.set(label, [...(lists.get(label) ?? []), ...entries.split(', ')]);
  }
  return lists;
}

/** The same list, from each entry to its label. */
export function readLabels(name: string): Map<string, string> {
  return new Map([...readLabelled(name)].flatMap(([label, entries]) => entries.map((each) => [each, label])));
}

/** The same list, as a test of whether an entry stands under a label. */
export function readRoles(name: string): (label: string, entry: string) => boolean {
  const lists = new Map([...readLabelled(name)].map(([label, entries]) => [label, new Set(entries)]));
  return (label, entry) => lists.get(label)?.has(entry) === true;
}
