import { judgeSentiment, rankOpinions, splitSentences, tagAspects } from 'aspectrank';
import { filter, from, map } from 'rxjs';

/** Leaves out what reviewers say of the courier. */
const withoutCourier = map((message) =>
  message.type === 'sentences'
    ? { ...message, sentences: message.sentences.filter(({ text }) => !/courier/i.test(text)) }
    : message,
);

from([{ productId: 'kettle', rating: 2, text: 'The courier was rude. The lid is terrible.' }])
  .pipe(
    splitSentences(),
    withoutCourier,
    tagAspects(),
    judgeSentiment(),
    rankOpinions(),
    filter((message) => message.type === 'ranking'),
  )
  .subscribe(({ aspects }) => console.log(aspects.map(({ id }) => id).join(', ')));
