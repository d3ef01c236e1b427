import { compareNames } from '../../messages/names.ts';
import type { Passage } from '../tagger.ts';
import { candidatesOf, unigramsOf } from './candidates.ts';
import { expressionsOf, featuresOf, majorityOf, nearestExpression } from './expressions.ts';
import {
  type Example,
  type Features,
  increment,
  trainBayes,
  trainMaxent,
  trainSvm,
  type Weights,
} from './linear.ts';
import type { ClassicModel } from './model.ts';
import { shallowParse } from './shallow-parse.ts';

/** A term is frequent from this share of the sentences, and never below `MIN_COUNT` times. */
const FREQUENT_SHARE = 5e-5;
const MIN_COUNT = 3;
/** Free text has more stray nouns than pros and cons do, so its terms must be this much commoner. */
const FREE_TEXT_FACTOR = 4;
const SENTIMENT_COST = 0.1;
const MAX_COPIES = 50_000;

function stored(weights: Weights): [string, number][] {
  return [...weights]
    .map(([name, weight]): [string, number] => [name, Math.round(weight * 100) / 100])
    .filter(([, weight]) => weight !== 0)
    .sort(([a], [b]) => compareNames(a, b));
}

const frequentAmong = (sentences: number) => Math.max(MIN_COUNT, sentences * FREQUENT_SHARE);

/** Counts sentences as they come, and then fits the classic analyzer to the counts. */
export class ClassicLearner {
  readonly sentences = { pros: 0, cons: 0, all: 0 };
  readonly #sidedTerms = new Map<string, number>();
  readonly #terms = new Map<string, number>();
  readonly #grams = new Map<string, number>();
  readonly #examples = new Map<string, Example>();
  #words = 0;

  /** Returns the sentence's noun terms, as written. */
  add({ text, side }: Passage): string[] {
    const phrases = shallowParse(text);
    const candidates = candidatesOf(phrases);
    this.sentences.all++;
    for (const { tokens } of phrases) this.#words += tokens.length;
    for (const { stems } of candidates) {
      increment(this.#terms, stems.join(' '));
      if (side) increment(this.#sidedTerms, stems.join(' '));
      stems.forEach((stem, index) => {
        increment(this.#grams, stem);
        if (index > 0) increment(this.#grams, `${stems[index - 1]} ${stem}`);
      });
    }
    if (side) {
      this.sentences[side]++;
      const expressions = expressionsOf(phrases);
      const aspects = new Map(
        candidates.map(({ phrase, stems }) => [nearestExpression(expressions, phrase), stems.at(-1)]),
      );
      for (const each of expressions) {
        // "No complaints" under cons and "nothing good" under pros decline the heading.
        const declines = each.reversed && majorityOf(each) * (side === 'pros' ? 1 : -1) < 0;
        if (!declines) this.#addExample(featuresOf(each, aspects.get(each)), side === 'pros');
      }
    }
    return candidates.map(({ from, to }) => text.slice(from, to));
  }

  #addExample(features: Features, positive: boolean): void {
    const key = [positive, ...features.keys()].join('\n');
    const example = this.#examples.get(key) ?? { features, positive, count: 0 };
    example.count++;
    this.#examples.set(key, example);
  }

  fit(): ClassicModel {
    const examples = this.#balancedExamples();
    const frequent = frequentAmong(this.sentences.all) * FREE_TEXT_FACTOR;
    return {
      oneClass: stored(this.#oneClass()),
      frequent: [...this.#terms.keys()].filter((term) => (this.#terms.get(term) ?? 0) >= frequent).sort(),
      languageModel: stored(this.#languageModel(frequent / 2)),
      svm: stored(trainSvm(examples, SENTIMENT_COST)),
      bayes: stored(trainBayes(examples)),
      maxent: stored(trainMaxent(examples)),
    };
  }

  #oneClass(): Weights {
    const frequent = frequentAmong(this.sentences.pros + this.sentences.cons);
    const examples = [...this.#sidedTerms]
      .filter(([, count]) => count >= frequent)
      .map(([term, count]) => ({ features: unigramsOf(term.split(' ')), positive: true, count }));
    // At this cost the rarest terms of the vocabulary are the outliers that the SVM leaves outside.
    return trainSvm(examples, 0.5 / frequent);
  }

  #languageModel(minimum: number): Weights {
    const logs: Weights = new Map();
    for (const [gram, count] of this.#grams) {
      const [first, second] = gram.split(' ');
      const total = second === undefined ? this.#words : (this.#grams.get(first) ?? count);
      if (count >= minimum) logs.set(gram, Math.log(count / total));
    }
    return logs;
  }

  /**
   * Without rare features, and with pros and cons weighing the same in all. A common example is cut into
   * copies, because the solvers' steps are too small to give one example its whole weight.
   */
  #balancedExamples(): Example[] {
    const seen = new Map<string, number>();
    const totals = [0, 0];
    for (const { features, positive, count } of this.#examples.values()) {
      totals[Number(positive)] += count;
      for (const name of features.keys()) increment(seen, name, count);
    }
    const total = totals[0] + totals[1];
    return [...this.#examples.values()].flatMap(({ features, positive, count }) => {
      const copies = Math.ceil(count * Math.min(1, MAX_COPIES / total));
      const example = {
        features: new Map([...features].filter(([name]) => (seen.get(name) ?? 0) >= MIN_COUNT)),
        positive,
        count: ((count / copies) * total) / (2 * totals[Number(positive)]),
      };
      return Array.from({ length: copies }, () => example);
    });
  }
}
