import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const markdownIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith('.md'))
    .map((file) => join(folder, file));

const PAGES = ['README.md', 'CHANGELOG.md', ...['docs', 'models', 'sample'].flatMap(markdownIn)];

const proseOf = (page) => readFileSync(page, 'utf8').replace(/^```.*?^```/gms, '');

/** As GitHub makes them. */
function anchorsOf(page) {
  return Array.from(proseOf(page).matchAll(/^#+ (.+)$/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

const links = PAGES.flatMap((page) =>
  Array.from(proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g), ([, path, anchor]) => ({
    page,
    file: path ? join(dirname(page), path) : page,
    anchor,
  })),
);

test('every link in the docs leads to a file, and to a heading that it has', () => {
  expect(links.length).toBeGreaterThan(100);
  expect(
    links.filter(({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor))),
  ).toEqual([]);
});

test('the README links to every page of the docs', () => {
  const linked = links.filter(({ page }) => page === 'README.md').map(({ file }) => file);
  expect(markdownIn('docs').filter((page) => !linked.includes(page))).toEqual([]);
});

test('the page of commands names every command', () => {
  const page = readFileSync('docs/commands.md', 'utf8');
  const commands = readdirSync('src/cli/commands').map((file) => file.replace('.ts', ''));
  expect(commands.filter((name) => !new RegExp(`^\\|[^|]*\`${name}[ \`]`, 'm').test(page))).toEqual([]);
});
