/** Rows stay in memory, and most of their small parts recur. So equal parts are one object, which must not change. */
import { remembering } from '../language/remembering.ts';
import type { Opinions } from '../messages/opinions.ts';
import { TEXT_FIELDS } from '../messages/review.ts';

type Sentence = Opinions['sentences'][number];

const LABELS = ['productId', 'productName', 'category', 'source', 'version', 'analyzer'] as const;
/** Sentences that end later in their field seldom recur. */
const SHARED_UP_TO = 256;

const sharedText = remembering((text) => text);
const sentences = new Map<number, Sentence>();

function sharedSentence(sentence: Sentence): Sentence {
  const { field, from, to, language } = sentence;
  if (language !== undefined || from > to || to >= SHARED_UP_TO) return sentence;
  const key = (TEXT_FIELDS.indexOf(field) * SHARED_UP_TO + from) * SHARED_UP_TO + to;
  const shared = sentences.get(key);
  if (!shared) sentences.set(key, sentence);
  return shared ?? sentence;
}

/** Changes no value in the review. */
export function shareParts(review: Opinions): void {
  for (const label of LABELS) {
    const text = review[label];
    if (text !== undefined) review[label] = sharedText(text);
  }
  for (const [at, sentence] of review.sentences.entries()) review.sentences[at] = sharedSentence(sentence);
  for (const mention of review.mentions) {
    mention.aspect = sharedText(mention.aspect);
    mention.term = sharedText(mention.term);
  }
}
