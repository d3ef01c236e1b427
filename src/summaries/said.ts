import type { Polarity } from '../messages/opinions.ts';
import type { Sentence } from './sentence.ts';
import { wordList } from './words.ts';

const BLAND = wordList('bland');
/** The share of a sentence's telling words that must be new. */
const LEAST_NEW = 1 / 3;

const tellingStems = ({ words }: Sentence) =>
  words.filter(({ content, text }) => content && !BLAND.has(text)).map(({ stem }) => stem);
const wordingOf = ({ words }: Sentence) => words.map(({ stem }) => stem).join(' ');

/** What a text has said so far, in praise and in complaint, so that it does not say it again. */
export class Said {
  readonly #stems = { positive: new Set<string>(), negative: new Set<string>(), neutral: new Set<string>() };
  readonly #sentences: Sentence[] = [];

  /** "The location is great" adds nothing to "The hotel is in a good location". */
  isRepeatedBy(sentence: Sentence, polarity: Polarity): boolean {
    const same = (other: Sentence) =>
      other.words.length === sentence.words.length && wordingOf(other) === wordingOf(sentence);
    if (this.#sentences.some(same)) return true;
    const stems = tellingStems(sentence);
    const fresh = stems.filter((stem) => !this.#stems[polarity].has(stem));
    return stems.length === 0 ? this.#sentences.length > 0 : fresh.length < LEAST_NEW * stems.length;
  }

  add(sentence: Sentence, polarity: Polarity): void {
    this.#sentences.push(sentence);
    for (const stem of tellingStems(sentence)) {
      this.#stems[polarity].add(stem);
      this.#stems.neutral.add(stem);
    }
  }
}
