import { readLabels, readLines } from './model-files.ts';

/** How a text's words divide. A word that several languages share, or a name, counts only in `words`. */
interface Evidence {
  words: number;
  english: number;
  foreign: number;
}

const FOREIGN = readLabels('foreign');
const ENGLISH = new Set(readLines('words/english.txt'));
for (const word of FOREIGN.keys()) ENGLISH.delete(word);
for (const word of readLines('words/shared.txt').flatMap((line) => line.split(' '))) ENGLISH.delete(word);

/** A sentence with this many English words and no foreign one is read no further. */
const ENOUGH_ENGLISH = 4;
/** From this many words, a text with hardly an English one is foreign, even in a language with no list. */
const LONG_ENOUGH = 12;
const ENGLISH_SHARE = 0.05;
/** Scripts without spaces spend about this many characters on a word. */
const UNSPACED_WORD_LENGTH = 2;

const WORD = /[\p{L}\p{M}]+/gu;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;
/** Two letters, because faces such as ¯\_(ツ)_/¯ borrow single ones. */
const OTHER_SCRIPT = /\p{sc=Han}|(?![a-z])\p{L}(?![a-z])\p{L}/u;

function addWord(evidence: Evidence, written: string): void {
  const isAscii = /^[a-z]+$/.test(written);
  const word = isAscii
    ? written
    : written.normalize('NFKD').toLowerCase().replace(/\p{M}/gu, '').replaceAll('ı', 'i');
  if (word.length < 2 && /^[a-z]?$/.test(word)) return;
  evidence.words++;
  if (ENGLISH.has(word)) evidence.english++;
  else if (FOREIGN.has(word)) evidence.foreign += word.length > 2 ? 1 : 0.5;
  else if (isAscii) return;
  else if (/[a-z]{2}/.test(word)) evidence.foreign += /[à-ỿ]/.test(written) ? 0.5 : 0;
  else if (OTHER_SCRIPT.test(word)) {
    const words = (word.match(UNSPACED)?.length ?? 0) / UNSPACED_WORD_LENGTH || 1;
    evidence.foreign += words;
    evidence.words += words - 1;
  }
}

function evidenceOf(text: string): Evidence {
  const evidence = { words: 0, english: 0, foreign: 0 };
  WORD.lastIndex = 0;
  for (let match = WORD.exec(text); match; match = WORD.exec(text)) {
    addWord(evidence, match[0].toLowerCase());
    if (evidence.english >= ENOUGH_ENGLISH && evidence.foreign === 0) break;
  }
  return evidence;
}

function isForeign({ words, english, foreign }: Evidence): boolean {
  if (words >= (foreign > 0 ? LONG_ENOUGH / 2 : LONG_ENOUGH) && english < ENGLISH_SHARE * words) return true;
  return foreign >= Math.min(1, words) && foreign > 1.5 * english && foreign >= words / 4;
}

/** The sentences to analyse, or nothing if the review is not in English. A bilingual one keeps its English half. */
export function englishAmong<T extends { text: string }>(sentences: readonly T[]): T[] | undefined {
  const total = { words: 0, english: 0, foreign: 0 };
  let hasEnglishSentence = false;
  const english = sentences.filter(({ text }) => {
    const evidence = evidenceOf(text);
    total.words += evidence.words;
    total.english += evidence.english;
    total.foreign += evidence.foreign;
    hasEnglishSentence ||= evidence.english >= ENOUGH_ENGLISH && evidence.foreign === 0;
    return !isForeign(evidence);
  });
  return !hasEnglishSentence && isForeign(total) ? undefined : english;
}
