import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Review } from '../../src/messages/review.ts';
import { readLines } from '../support/data.ts';

/** Which problems and requests a sample of one product's reviews report. */
export interface Key {
  productId: string;
  reviews: Review[];
  labelled: string[];
  themes: { name: string; kind: string; reviews: string[] }[];
}

export const SCORED = [
  'apple-iphone-xr',
  'gmc-acadia',
  'jbl-t110bt',
  'nielsen',
  'ryanair',
  'seamless',
  'zomato',
];
/** Labelled with the training data, and kept out of training. */
export const HELD_OUT = ['gfk', 'hotel-218492', 'kia-sedona', 'samsung-5044601', 'toast'];

export function readKey(data: string, name: string): Key {
  if (HELD_OUT.includes(name)) return readLabelled(data, name);
  return JSON.parse(gunzipSync(readFileSync(join(data, `themes/${name}.json.gz`))).toString());
}

function readLabelled(data: string, productId: string): Key {
  const path = new URL(`../../training/themes/data/labelled/${productId}-1.txt`, import.meta.url);
  const [[source], headings, rows] = readFileSync(path, 'utf8')
    .trimEnd()
    .split('\n\n')
    .map((part) => part.split('\n'));
  const themes = headings.map((heading) => {
    const [, kind, name] = /^\d+ (\w+): ?(.*)$/.exec(heading) ?? [];
    return { name, kind, reviews: [] as string[] };
  });
  const labelled = rows.map((row) => {
    const [id, ...labels] = row.split(' ');
    for (const theme of new Set(labels.flatMap((label) => label.split('=')[1].split(',')))) {
      themes[Number(theme)].reviews.push(id);
    }
    return id;
  });
  return {
    productId,
    reviews: readLines<Review>(join(data, `${source}.jsonl.gz`)).filter(
      (each) => each.productId === productId,
    ),
    labelled,
    themes: themes.filter(({ name, kind }) => name !== '' && ['problem', 'request'].includes(kind)),
  };
}
