/** What a theme is called. It is chosen afresh from its own clauses' words, so that deleted ones leave. */
import { Counts } from '../interpret/counts.ts';
import { readLabelled, readLines } from '../language/model-files.ts';
import { MAX_THEME_NAME_LENGTH } from '../messages/themes.ts';
import { wordsOf as splitWords } from '../summaries/words.ts';
import { type Entry, kindOf, type Member, type Wording } from './member.ts';
import { stockNames, topicStemsOf } from './stock-names.ts';
import { best, commonest, wordsOf } from './wording.ts';

const SAMPLE = 50;
/** A stock name may use a word that this share of the sample has, and two clauses at least. */
const ATTESTED = 0.1;
/** A stock name is sure to be well-formed, and a clause is not. */
const STOCK_LEAD = 0.04;
/** What a name loses for each fault. A stray word is a rare one that no other clause has: often a misspelling. */
const FAULTS = { leaning: 0.15, bareLabel: 0.08, missingTopic: 0.07, strayWord: 0.06, word: 0.003 };

const LISTS = readLabelled('theme-names');
const anyOf = (words: string[] = []) => `(?:${words.join('|')})`;
const CONJUNCTIONS = anyOf([...readLabelled('clauses').values()].flat());
const OPENING = new RegExp(
  `^(?:[^\\p{L}\\p{N}$€£]+|\\w\\) |(?:${CONJUNCTIONS}|${anyOf(LISTS.get('opener'))})\\b(?:[,:]? |:|--))+`,
  'iu',
);
const CLOSING = new RegExp(`(?:,? ${anyOf(LISTS.get('closer'))})?[^\\p{L}\\p{M}\\p{N}%+]*$`, 'iu');
const CAPITALISED = /(?<!\p{L})\p{Lu}\p{L}+/gu;
const LEANS = [`^${anyOf(LISTS.get('before'))} `, ` ${anyOf(LISTS.get('after'))}$`].map(
  (pattern) => new RegExp(pattern, 'i'),
);

const STATING = new Set([LISTS.get('stating') ?? [], LISTS.get('judging') ?? []].flat());
const COMMON = new Set(readLines('words/english.txt'));

/** "Bad work life balance" and "poor work-life balance" are one name to a reader. */
export function topicOf({ kind }: Entry, name: string): string {
  return `${kind} ${topicStemsOf(splitWords(name)).sort().join(' ')}`;
}

/** A rival goes by the commonest spelling of its name. */
export function nameOf(entry: Entry, members: readonly Member[], taken = new Set<string>()): string {
  if (entry.defined) return entry.defined.name;
  if (entry.kind === 'rival') return commonest(members, wordsOf)?.name ?? '';
  return phraseOf(entry, members, taken);
}

/**
 * A short, central phrase whose `topicOf` is not `taken`. It should have the words that most of
 * the theme's clauses have, and no others: a word adds to its score if over a sixth of them have it.
 */
function phraseOf(entry: Entry, members: readonly Member[], taken: ReadonlySet<string>): string {
  const sample = best(members, SAMPLE, ({ asName }) => asName).map(wordingOf);
  const counts = new Counts<string>();
  for (const { stems } of sample) for (const stem of stems) counts.add(stem, 1);
  const least = Math.max(2, ATTESTED * sample.length);
  const attested = new Set([...counts.keys()].filter((stem) => counts.of(stem) >= least));
  const fitting = entry.centre ? stockNames(kindOf(entry, members), entry.centre, attested) : [];
  const stock = fitting.map(({ name, fit }) => judge(name, fit + STOCK_LEAD));
  const scoreOf = ({ stems, rare, score }: Wording) =>
    stems.reduce((sum, stem) => sum + 0.2 * (Math.sqrt(counts.of(stem) / sample.length) - 0.4), score) -
    FAULTS.strayWord * rare.filter((stem) => counts.of(stem) === 1).length;
  const ranked = [...sample, ...stock]
    .map((wording) => ({ name: wording.name, score: scoreOf(wording) }))
    .sort((a, b) => b.score - a.score);
  const { name } = ranked.find(({ name }) => name !== '' && !taken.has(topicOf(entry, name))) ?? ranked[0];
  return inUsualCase(name, sample);
}

function wordingOf(member: Member): Wording {
  member.wording ??= judge(tidy(wordsOf(member)), member.asName);
  return member.wording;
}

function judge(name: string, fit: number): Wording {
  const words = splitWords(name);
  const stems = topicStemsOf(words);
  const isBare = !words.some(({ text, sentiment }) => sentiment !== 0 || STATING.has(text));
  const faults =
    FAULTS.leaning * LEANS.filter((pattern) => pattern.test(name)).length +
    FAULTS.bareLabel * Number(isBare) +
    FAULTS.missingTopic * Math.max(0, 2 - stems.length) +
    FAULTS.word * words.length;
  const rare = words.filter(({ text, content, sentiment }) => content && !sentiment && !COMMON.has(text));
  return { name, stems, rare: rare.map(({ stem }) => stem), score: fit - faults };
}

/** The second word of "delivery Charges" is written as most of the clauses write it. */
function inUsualCase(name: string, sample: readonly Wording[]): string {
  return name.replace(CAPITALISED, (word) => {
    const written = sample.flatMap((wording) => wording.name.split(/\P{L}/u));
    const isSame = (each: string) => each.toLowerCase() === word.toLowerCase();
    return commonest(written.filter(isSame), (each) => each)?.name ?? word;
  });
}

function tidy(clause: string): string {
  const words = clause.replace(/\s+/g, ' ').replace(OPENING, '').replace(CLOSING, '').split(' ');
  const capitals = words.filter((word) => /^\p{Lu}/u.test(word)).length;
  const isHeadline = capitals > words.length / 2;
  // Few abbreviations have five letters, or stand side by side.
  const isShouted = /\p{Lu}{5}|\p{Lu}{2} \p{Lu}{2}/u.test(clause);
  const plain = words.map((word, index) =>
    isShouted || ((isHeadline || index === 0) && /^\p{Lu}(?:[\p{Ll}'’-]{2,}|\p{Ll})$|^A$/u.test(word))
      ? word.toLowerCase()
      : word,
  );
  return plain.join(' ').slice(0, MAX_THEME_NAME_LENGTH).toWellFormed();
}
