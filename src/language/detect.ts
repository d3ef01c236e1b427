import { readLabelled, readLines } from './model-files.ts';

/** The languages that the default analyzer reads beside English. */
export const OTHER_LANGUAGES: ReadonlySet<string> = new Set(
  'ar da de es fr hi hr id it ja ko nl pt ru sk sv th tr vi zh'.split(' '),
);

/** A review's sentences that are not in English. */
export interface Foreign<Sentence> {
  sentences: Sentence[];
  /** Nothing for a language that the detector does not know. */
  language: string | undefined;
  /** Whether they are two thirds of the review. */
  isMost: boolean;
}

const SHARED = new Set(readLines('words/shared.txt').flatMap((line) => line.split(' ')));
const ENGLISH = new Set(readLines('words/english.txt'));
const STOCK_WORDS = readLabelled('short-reviews');
const STOCK_WORD_SCORE = 150;

/** A sentence whose English words lead by this many is read no further. */
const ENOUGH_ENGLISH = 4;
/** Two letters, because faces such as ¯\_(ツ)_/¯ borrow single ones. A Chinese or Korean one can be a word. */
const WORD = /[\p{sc=Han}\p{sc=Hangul}]|\p{L}[\p{L}\p{M}]{1,19}/gu;
const OTHER_SCRIPT = /(?![\p{sc=Latin}\p{sc=Common}])\p{L}/u;
/** Scripts that one language has to itself. Japanese comes first, since it has Chinese characters too. */
const SCRIPTS = Object.entries({
  ja: /[\p{sc=Hiragana}\p{sc=Katakana}]/u,
  ko: /\p{sc=Hangul}/u,
  zh: /\p{sc=Han}/u,
  th: /\p{sc=Thai}/u,
});

/** The lead over English that a language needs in the detector's scores, on the evidence of one word. */
const LEAD_OF_ONE_WORD = 75;
/** The lead that it needs where English explains the text, as a list of names perhaps, however long it is. */
const CLEAR_LEAD = 50;
const FEW_WORDS = 3;
/** So many words that fit no language better than this score are in one that the detector lacks. */
const UNKNOWN = { words: 10, score: 28 };

/** How many of a text's words are common English ones, and how many are not. */
function countWords(text: string): { english: number; other: number } {
  let [english, other] = [0, 0];
  WORD.lastIndex = 0;
  for (let match = WORD.exec(text); match && english - other < ENOUGH_ENGLISH; match = WORD.exec(text)) {
    const word = match[0].toLowerCase();
    if (SHARED.has(word)) continue;
    if (ENGLISH.has(word)) english++;
    else other++;
  }
  return { english, other };
}

/** The detector takes a fifth of a second to load, and most English needs none. */
function isPlainlyEnglish(text: string): boolean {
  const { english, other } = countWords(text);
  return english > 0 && english >= other;
}

/** In a review of another language, a name or a borrowed word does not make a sentence English. */
function isSurelyEnglish(text: string): boolean {
  const { english, other } = countWords(text);
  return (english >= 2 && english > 2 * other) || english - other >= ENOUGH_ENGLISH;
}

/** What is not English among a review's sentences, if anything. A `given` language is taken on trust. */
export async function foreignAmong<Sentence extends { text: string }>(
  all: readonly Sentence[],
  given?: string,
): Promise<Foreign<Sentence> | undefined> {
  const sentences = all.filter(({ text }) => !isPlainlyEnglish(text));
  if (sentences.length === 0) return undefined;
  const isMost = 3 * bytesOf(sentences) > 2 * bytesOf(all);
  const language =
    given !== undefined && given !== 'en'
      ? given
      : await languageOf(sentences.map(({ text }) => text).join(' '), isMost);
  if (language === 'en') return undefined;
  return {
    sentences: isMost ? all.filter(({ text }) => !isSurelyEnglish(text)) : sentences,
    language,
    isMost,
  };
}

/** In UTF-8, a remark takes about the same room in any script. */
const bytesOf = (sentences: readonly { text: string }[]) =>
  sentences.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0);

async function languageOf(written: string, isMost: boolean): Promise<string | undefined> {
  const plain = written
    .slice(0, 1000)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\b[a-z]+\d\w*/g, '');
  const words = [...new Set(plain.match(WORD))];
  const inOtherScript = words.filter((word) => OTHER_SCRIPT.test(word));
  if (words.length > 0 && 3 * inOtherScript.length >= words.length) {
    const ofScript = SCRIPTS.find(([, script]) => script.test(inOtherScript.join('')));
    return (
      ofScript?.[0] ?? likeliest(await scoresOf(inOtherScript.join(' '), inOtherScript), inOtherScript)[0]
    );
  }
  const lead = leadNeeded(words, isMost);
  if (lead === Infinity) return 'en';
  const scores = await scoresOf(plain, words);
  const [best, score] = likeliest(scores, words);
  if (isMost && words.length >= UNKNOWN.words && score < UNKNOWN.score) {
    return words.some((word) => word.length > 2 && ENGLISH.has(word)) ? 'en' : undefined;
  }
  const isPlausible = words.length >= FEW_WORDS || OTHER_LANGUAGES.has(best ?? '');
  return isPlausible && score - (scores.get('en') ?? 0) >= lead ? best : 'en';
}

/** A language that is read gets the benefit of the doubt against its neighbours: Russian against Bulgarian. */
function likeliest(scores: Map<string, number>, words: readonly string[]): [string | undefined, number] {
  const doubt = uncertaintyOf(words) / 2;
  const favoured = ([code, score]: [string, number]) => score + (OTHER_LANGUAGES.has(code) ? doubt : 0);
  return [...scores].sort((a, b) => favoured(b) - favoured(a))[0] ?? [undefined, 0];
}

const uncertaintyOf = (words: readonly string[]) => LEAD_OF_ONE_WORD / words.length ** 0.75;

let spellings: Set<string> | undefined;

/** Fewer words say less. Accents say more, and so do words that English reviews lack even as slips. */
function leadNeeded(words: readonly string[], isMost: boolean): number {
  if (words.every((word) => ENGLISH.has(word) || SHARED.has(word) || word.length < 3)) return Infinity;
  if (!isMost) return words.length < FEW_WORDS ? Infinity : CLEAR_LEAD;
  spellings ??= new Set(readLines('neural/vocabulary.txt'));
  const unseen = words.filter((word) => !spellings?.has(word));
  const lead = uncertaintyOf(words);
  if (unseen.length === 0) return Math.max(lead, CLEAR_LEAD);
  const isTelling = /[^ -~]/.test(unseen.join('')) || unseen.length >= FEW_WORDS;
  return isTelling ? lead * (1.1 - unseen.length / words.length) : lead;
}

let detector: Promise<typeof import('eld/extrasmall')> | undefined;

/** Each language's mean score for the text's runs of letters, which the detector squeezes to between 0 and 1. */
async function scoresOf(text: string, words: readonly string[]): Promise<Map<string, number>> {
  detector ??= import('eld/extrasmall');
  const squeezed = Object.entries((await detector).eld.detect(text).getScores());
  // It does not tell Indonesian from Malay, and calls both Malay.
  const scores = new Map(
    squeezed.map(([code, score]) => [code === 'ms' ? 'id' : code, (25 * score) / (1 - score)]),
  );
  for (const [code, stock] of STOCK_WORDS) {
    const share = words.filter((word) => stock.includes(word)).length / words.length;
    if (share > 0) scores.set(code, (scores.get(code) ?? 0) + share * STOCK_WORD_SCORE);
  }
  return scores;
}
