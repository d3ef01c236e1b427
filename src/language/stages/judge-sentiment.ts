import { map, type OperatorFunction } from 'rxjs';
import { type Mention, netPolarity, type Opinions, textOf } from '../../messages/opinions.ts';
import { judgeReview } from '../verdict.ts';
import type { TaggedReview } from './tag-aspects.ts';

/** Judges each review of a batch as a whole, and any mention that has no polarity yet by its sentence. */
export function judgeSentiment(): OperatorFunction<readonly TaggedReview[], Opinions[]> {
  return map((reviews) => reviews.map(judge));
}

function judge(review: TaggedReview): Opinions {
  const { sentences, language = 'en' } = review;
  const mentions = review.mentions.map((mention): Mention => {
    if (mention.polarity) return mention as Mention;
    return { ...mention, polarity: judgeReview({ text: textOf(review, sentences[mention.sentence]) }, []) };
  });
  // The verdict's model knows only English words.
  const isEnglish = !review.foreign && sentences.every((each) => (each.language ?? language) === 'en');
  return Object.assign({}, review as Omit<TaggedReview, 'type' | 'mentions'>, {
    type: 'opinions' as const,
    verdict: isEnglish ? judgeReview(review, mentions) : netPolarity(mentions),
    mentions,
  });
}
