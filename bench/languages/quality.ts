// How well each language is read, through `aspectrank tag`, on dev splits and on reviews held out of training.
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { languageName } from '../../src/messages/languages.ts';
import { netPolarity, type Opinions } from '../../src/messages/opinions.ts';
import type { Review } from '../../src/messages/review.ts';
import { opinionF1, overlaps, share } from '../language/measures.ts';
import { tagCommand } from '../language/taggers.ts';
import { DEFAULT_DATA, readLines, readReviewSet, scratchFolder, writeLines } from '../support/data.ts';
import { timed } from '../support/process.ts';
import { mean, printTable } from '../support/table.ts';
import { counterpart, isHeldOut, type Labelled, languagesOf, readForeign, readLabelledSet } from './sets.ts';

/** With fewer unhappy or happy reviews than this, a complaint gap says little. */
const LEAST_REVIEWS = 10;

const { data } = parseArgs({
  options: { data: { type: 'string', default: DEFAULT_DATA }, python: { type: 'string' } },
}).values;
const folder = scratchFolder();

async function tag(reviews: readonly Partial<Review>[]): Promise<Opinions[]> {
  // The real reviews say their language, and here it is to be detected.
  const lines = reviews.map((review, index) => ({
    productId: 'p1',
    ...review,
    id: `r${index}`,
    language: undefined,
  }));
  const output = join(folder, 'opinions.jsonl');
  await timed([...tagCommand('neural'), writeLines(join(folder, 'reviews.jsonl'), lines)], output);
  return readLines<Opinions>(output);
}

type Results = [Opinions['mentions'], Labelled][];

async function resultsOf(family: 'semeval16' | 'mabsa'): Promise<Map<string, Results>> {
  const sets = languagesOf(data, family).map(
    (code) => [code, readLabelledSet(data, `${family}-${code}`, 'dev')] as const,
  );
  const tagged = (await tag(sets.flatMap(([, set]) => set.map(({ text }) => ({ text }))))).values();
  return new Map(
    sets.map(([code, set]) => [code, set.map((each) => [tagged.next().value?.mentions ?? [], each])]),
  );
}

/** Of the targets that are found both in an English text and in its translation, the share with one aspect id. */
function sameAspect(results: Results, english: Results): number {
  const byId = new Map(english.map((result) => [result[1].id, result]));
  return share(
    results.flatMap(([found, own]) => {
      const [theirs, twin] = byId.get(own.id) ?? [];
      if (!theirs || !twin) return [];
      const distinct = new Map(own.aspects.map((target) => [target.from, target]));
      return [...distinct.values()].flatMap((target) => {
        const paired = counterpart(target, own, twin);
        const ours = found.find((mention) => overlaps(mention, target));
        const other = paired && theirs.find((mention) => overlaps(mention, paired));
        return ours && other ? [ours.aspect === other.aspect] : [];
      });
    }),
  );
}

function complaintGap(reviews: Opinions[]): number | undefined {
  const groups = [
    reviews.filter(({ rating = 3 }) => rating <= 2),
    reviews.filter(({ rating }) => rating === 5),
  ];
  if (groups.some(({ length }) => length < LEAST_REVIEWS)) return undefined;
  const [unhappy, happy] = groups.map((group) =>
    share(group.map(({ mentions }) => netPolarity(mentions) === 'negative')),
  );
  return unhappy - happy;
}

const [native, translated] = [await resultsOf('semeval16'), await resultsOf('mabsa')];
const real = new Map([['en', await tag(readReviewSet(data, 'appstore-apps').filter(isHeldOut))]]);
for (const [code, reviews] of readForeign(data)) real.set(code, await tag(reviews.filter(isHeldOut)));

function scoresOf(code: string): (number | undefined)[] {
  const [own, parallel, reviews] = [native.get(code), translated.get(code), real.get(code)];
  return [
    own && opinionF1(own),
    parallel && opinionF1(parallel),
    code === 'en' ? undefined : parallel && sameAspect(parallel, translated.get('en') ?? []),
    reviews && complaintGap(reviews),
    reviews && share(reviews.map(({ language }) => language === code)),
  ];
}

const others = [...new Set([...translated.keys(), ...real.keys()])].filter((code) => code !== 'en');
const rows = new Map(others.map((code) => [languageName(code), scoresOf(code)]));
const english = scoresOf('en');
const means = english.map((_, column) => mean([...rows.values()].flatMap((scores) => scores[column] ?? [])));
printTable(
  ['', 'Opinion F1, native', 'Opinion F1, translated', 'Same aspect', 'Complaint gap', 'Detected'],
  [
    ['English', english] as const,
    ...[...rows].sort(([a], [b]) => a.localeCompare(b)),
    ['Mean without English', means] as const,
  ].map(([name, scores]) => [name, ...scores.map((score) => score?.toFixed(1) ?? '')]),
);
