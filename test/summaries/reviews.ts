import fc from 'fast-check';
import { loadAnswerMethod, loadSummarizer } from '../../src/baselines/load.ts';
import { resolve } from '../../src/interpret/resolved.ts';
import { OpinionTable } from '../../src/ranking/opinion-table.ts';
import { rank } from '../../src/ranking/rank.ts';
import { AnswerIndex, answer, tallyOf } from '../../src/summaries/answer.ts';
import { SummaryIndex, summarize } from '../../src/summaries/summarize.ts';

await loadSummarizer('SR_AR');
await loadAnswerMethod('PPM');

const POLARITIES = { '+': 'positive', '-': 'negative', '=': 'neutral' };
const MARK = /\[([+=-])([^\]|]+)(?:\|([^\]]+))?\]/;

/**
 * A tagged review from marked sentences, so that these tests do not depend on an analyzer:
 * "The [-lid] broke." names an aspect, "It [-dies|battery] by noon." implies one, and
 * "Fine [+kettle|general]." is about the whole product.
 */
export function tagged(id, marked, { field = 'text', ...fields } = {}) {
  const review = {
    type: 'opinions',
    productId: 'kettle',
    id,
    verdict: 'neutral',
    sentences: [],
    mentions: [],
  };
  let text = '';
  marked.forEach((source, sentence) => {
    text += sentence > 0 ? ' \n' : '';
    const from = text.length;
    let rest = source;
    for (let mark = MARK.exec(rest); mark; mark = MARK.exec(rest)) {
      const [all, sign, term, implied] = mark;
      text += rest.slice(0, mark.index);
      review.mentions.push({
        aspect: implied && implied !== 'general' ? implied : term.toLowerCase(),
        kind: implied === 'general' ? 'general' : implied ? 'implicit' : 'aspect',
        term,
        field,
        from: text.length,
        to: text.length + term.length,
        polarity: POLARITIES[sign],
        confidence: 1,
        sentence,
      });
      text += term;
      rest = rest.slice(mark.index + all.length);
    }
    text += rest;
    review.sentences.push({ field, from, to: text.length });
  });
  return resolve({ ...review, [field]: text, ...fields });
}

/** One review for each sentence. */
export const reviewsOf = (...sentences) => sentences.map((sentence, at) => tagged(`r${at}`, [sentence]));

export const times = (count, sentence) => Array.from({ length: count }, () => sentence);
export const textsOf = (quotations) => quotations.map(({ text }) => text);

export function filled(accumulator, reviews) {
  for (const review of reviews) accumulator.add(review);
  return accumulator;
}

export const rankingOf = (reviews) => rank(filled(new OpinionTable(), reviews), { method: 'em' }).figures;

export function summaryOf(reviews, options = {}, ranking = rankingOf(reviews)) {
  return summarize(filled(new SummaryIndex(), reviews), ranking, {
    words: 100,
    summarizer: 'balanced',
    ...options,
  });
}

export async function answerFrom(index, query, options = {}) {
  const { counted, sentences, matches } = await answer(index, query, { words: 100, top: 100, ...options });
  return { ...tallyOf(counted), sentences, matches };
}

export const answerOf = (reviews, query, options) =>
  answerFrom(filled(new AnswerIndex(), reviews), query, options);

const anySentence = fc
  .tuple(
    fc.constantFrom('The', 'But the', 'My', '😀 Ünï', 'constructor'),
    fc.constantFrom('battery', 'screen', 'price', 'lid', 'display|screen', 'kettle|general', '__proto__'),
    fc.constantFrom(
      ['+', 'is excellent'],
      ['+', 'works well'],
      ['-', 'is awful'],
      ['-', 'broke'],
      ['=', 'is grey'],
    ),
    fc.constantFrom('.', '!', ' after a week of daily use.', ' and the [+handle] is sturdy.'),
  )
  .map(([opener, aspect, [sign, verdict], end]) => `${opener} [${sign}${aspect}] ${verdict}${end}`);

const anyContent = fc.tuple(
  fc.array(fc.oneof({ weight: 6, arbitrary: anySentence }, fc.constantFrom('…', 'It came on Monday.')), {
    maxLength: 4,
  }),
  fc.record(
    { field: fc.constantFrom('title', 'text', 'pros', 'cons'), rating: fc.integer({ min: 1, max: 5 }) },
    { requiredKeys: [] },
  ),
);

/** Current reviews, and a history of additions, edits and removals that ends in just those. */
export const anyHistory = fc
  .array(fc.tuple(fc.nat(20), fc.option(anyContent, { freq: 4 })), { maxLength: 60, size: 'max' })
  .map((events) => {
    const current = new Map();
    const steps = [];
    for (const [number, content] of events) {
      const id = `r${number}`;
      if (current.has(id)) steps.push(['remove', current.get(id)]);
      current.delete(id);
      if (!content) continue;
      current.set(id, tagged(id, ...content));
      steps.push(['add', current.get(id)]);
    }
    return { steps, reviews: [...current.values()].sort((a, b) => a.id.localeCompare(b.id)) };
  });

export function isWordForWord(quotation, reviews) {
  const { reviewId, field, from, to, text } = quotation;
  return reviews.find(({ id }) => id === reviewId)?.[field].slice(from, to) === text;
}

export const wordsIn = (quotations) => textsOf(quotations).join(' ').split(/\s+/).filter(Boolean).length;
