import { Narrowing, type Slice } from '../messages/comparison.ts';
import { ANSWER_METHODS, Answer, DEFAULT_WORDS, type Subject } from '../messages/summary.ts';
import { type AnswerOptions, tallyOf } from '../summaries/answer.ts';
import { loadVectors } from '../summaries/vectors.ts';
import { mayNamePeriod, readPeriod } from './period.ts';
import type { Product, Reply } from './product.ts';
import { type Reading, subjectOf } from './subject.ts';
import { answerOnTopic } from './topic.ts';
import { turningPoint } from './turning-point.ts';
import { answerFromThemes, answerOnChange, answerOnLeaving } from './whole.ts';

/** Answers a question within a slice, which a time or a version in the question narrows further. */
export async function ask(
  product: Product,
  query: string,
  { words = DEFAULT_WORDS, top = 0, method = ANSWER_METHODS[0], ...given }: AnswerOptions & Slice,
): Promise<{ answer: Answer; counted: Reply['counted'] }> {
  const { rest, period: named } = mayNamePeriod(query)
    ? readPeriod(query, await product.facets(given))
    : { rest: query, period: undefined };
  // The other methods are there to be compared with, so they always search.
  const { about, direction = 0 }: Reading =
    method === ANSWER_METHODS[0] ? subjectOf(rest, product.ranking, await loadVectors()) : { about: 'topic' };
  const period =
    named ?? (about === 'change' ? turningPoint(await product.reviews(given), direction) : undefined);
  const slice = Narrowing.parse({ ...given, ...period?.slice });
  const limits = { words, top };

  const replyTo = async (about: Subject): Promise<Reply> => {
    if (about === 'topic') return answerOnTopic(product, rest, slice, { ...limits, method });
    if (about === 'leaving') return answerOnLeaving(product, slice, limits);
    if (about === 'change') {
      return period?.before
        ? answerOnChange(product, { ...given, ...period.before }, slice, limits)
        : replyTo('problems');
    }
    const reply = await answerFromThemes(product, about, slice, limits);
    // A few reviews make no theme, and their complaints and praise are still worth quoting.
    return reply.counted.size === 0 && about !== 'requests' && about !== 'rivals' ? replyTo('topic') : reply;
  };
  const { counted, ...figures } = await replyTo(about);
  const { productId } = product.ranking;
  // The schema puts the fields in the order in which a server gives them.
  const answer = Answer.parse({ type: 'answer', productId, query, slice, ...tallyOf(counted), ...figures });
  return { answer, counted };
}
