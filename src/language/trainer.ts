import { InputError } from '../messages/errors.ts';
import { compareNames } from '../messages/names.ts';
import { DEFAULT_SCALE, type Review } from '../messages/review.ts';
import { ClassicLearner } from './classic/learner.ts';
import { increment } from './classic/linear.ts';
import { foreignAmong } from './detect.ts';
import { Grouper } from './grouping/grouper.ts';
import { learnGroups } from './grouping/learn.ts';
import { loadTable } from './grouping/table.ts';
import { splitReview } from './sentences.ts';
import type { Passage } from './tagger.ts';
import type { TrainedModel } from './trained-model.ts';

/** Sentences of each side below which the classifiers would learn only noise. */
const MIN_SIDE_SENTENCES = 20;
const MIN_MENTIONS = 3;
/** A sentence this short in a review with an extreme rating reads like an item of the pros or cons. */
const ITEM_LENGTH = 80;
const EXTREME_SHARE = 0.25;

/** A review with no pros or cons of its own lends its short sentences to one side, if its rating leaves no doubt. */
export function withRatedSides(
  { rating, ratingScale = DEFAULT_SCALE }: Review,
  sentences: Passage[],
): Passage[] {
  if (rating === undefined || sentences.some(({ side }) => side)) return sentences;
  const share = (rating - ratingScale.min) / (ratingScale.max - ratingScale.min);
  const side = share > 1 - EXTREME_SHARE ? 'pros' : share <= EXTREME_SHARE ? 'cons' : undefined;
  return sentences.map(({ text }) => (text.length <= ITEM_LENGTH ? { text, side } : { text }));
}

/** Learns a classic analyzer and its groups from a user's own reviews. It keeps counts, and no review. */
export class Trainer {
  readonly #learner = new ClassicLearner();
  readonly #table = loadTable();
  readonly #grouper = new Grouper(this.#table);
  /** How often each aspect of the shipped grouping is named in the pros and cons. */
  readonly #aspects = new Map<string, number>();
  readonly sentences = this.#learner.sentences;

  async add(review: Review): Promise<void> {
    const group = this.#grouper.forReview(review);
    const sentences = splitReview(review);
    const foreign = new Set((await foreignAmong(sentences, review.language))?.sentences);
    const english = sentences.filter((sentence) => !foreign.has(sentence));
    for (const sentence of withRatedSides(review, english)) {
      const terms = this.#learner.add(sentence);
      for (const term of sentence.side ? terms : []) {
        const found = group(term, 'aspect');
        if (found?.kind === 'aspect') increment(this.#aspects, found.aspect);
      }
    }
  }

  /** Commonest first. */
  leadingAspects(): string[] {
    return [...this.#aspects]
      .filter(([, count]) => count >= MIN_MENTIONS)
      .sort(([nameA, a], [nameB, b]) => b - a || compareNames(nameA, nameB))
      .map(([name]) => name);
  }

  fit(): TrainedModel {
    const { pros, cons } = this.sentences;
    if (Math.min(pros, cons) < MIN_SIDE_SENTENCES) {
      throw new InputError(
        `Training needs ${MIN_SIDE_SENTENCES} English sentences each of pros and cons, and found ${pros} and ${cons}. ` +
          'Give more reviews, with pros and cons columns or with both high and low ratings.',
      );
    }
    return { classic: this.#learner.fit(), groups: learnGroups(this.leadingAspects(), this.#table) };
  }
}
