import { compareNames } from '../messages/names.ts';
import { type Opinions, type Quotation, quote, textOf } from '../messages/opinions.ts';
import { wordsOf } from '../summaries/words.ts';
import { stanceOf } from './tally.ts';

const QUOTES = 3;
/** Enough to learn what an incident's reviews have in common. */
const MAX_REVIEWS = 100;
/** Added to a sentence's length, so that a bare "Bad update" does not beat one that says what is wrong. */
const LENGTH_OFFSET = 4;

/** The sentences on `aspect` that share most words with the others, from different reviews. */
export function typicalQuotes(reviews: readonly Opinions[], aspect: string): Quotation[] {
  const sampled = reviews.toSorted((a, b) => compareNames(a.id, b.id)).slice(0, MAX_REVIEWS);
  const candidates = sampled.flatMap((review) => candidatesOf(review, aspect));
  const users = new Map<string, Set<Opinions>>();
  for (const { review, stems } of candidates) {
    for (const stem of stems) users.set(stem, (users.get(stem) ?? new Set<Opinions>()).add(review));
  }
  const typicalFirst = candidates
    .map((candidate) => {
      const echoes = candidate.stems.reduce((sum, stem) => sum + (users.get(stem)?.size ?? 1) - 1, 0);
      return { ...candidate, score: echoes / Math.sqrt(candidate.stems.length + LENGTH_OFFSET) };
    })
    .sort((a, b) => b.score - a.score);

  const chosen: typeof candidates = [];
  for (const candidate of typicalFirst) {
    if (chosen.length === QUOTES) break;
    const repeats = chosen.some(({ review, text }) => review === candidate.review || text === candidate.text);
    if (!repeats) chosen.push(candidate);
  }
  return chosen.map(({ review, sentence }) => quote(review, sentence, aspect));
}

/** The sentences that carry the review's own stance, each with its content words other than the aspect's terms. */
function candidatesOf(review: Opinions, aspect: string) {
  const polarity = stanceOf(review, aspect) < 0 ? 'negative' : 'positive';
  const mentions = review.mentions.filter(
    (mention) => mention.aspect === aspect && mention.kind !== 'general' && mention.polarity === polarity,
  );
  const terms = new Map(mentions.map(({ sentence, term }) => [sentence, term]));
  return Array.from(terms, ([sentence, term]) => {
    const text = textOf(review, review.sentences[sentence]);
    const stems = new Set(wordsOf(text).flatMap(({ content, stem }) => (content ? stem : [])));
    for (const { stem } of wordsOf(term)) stems.delete(stem);
    return { review, sentence, text, stems: [...stems] };
  });
}
