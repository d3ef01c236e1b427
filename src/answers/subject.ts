import { readLabelled } from '../language/model-files.ts';
import type { Ranking } from '../messages/ranking.ts';
import type { Subject } from '../messages/summary.ts';
import { readQuestion } from '../summaries/question.ts';
import type { WordVectors } from '../summaries/vectors.ts';
import { type Word, wordsOf } from '../summaries/words.ts';

const LISTS = readLabelled('questions');
const FILLER = new Set(LISTS.get('filler'));
const WHOLES = ['change', 'rivals', 'leaving', 'requests', 'problems', 'praise', 'overview'] as const;
/** Beside a word that asks about the whole, a word that weighs less than this in the vector table is no topic. */
const LEAST_TOPIC_WEIGHT = 0.9;

export interface Reading {
  about: Subject;
  /** Of a change that the question takes for granted: 1 for a rise and -1 for a fall. */
  direction?: number;
}

/** What a question asks about. It is about the whole product unless it names some topic. */
export function subjectOf(query: string, product: Ranking, vectors: WordVectors): Reading {
  const spelt = ` ${wordsOf(query)
    .map(({ text }) => text)
    .join(' ')} `;
  const cuesOf = (list: string) => (LISTS.get(list) ?? []).filter((cue) => spelt.includes(` ${cue} `));
  const holds = (list: string) => cuesOf(list).length > 0;
  const direction = Number(holds('rising')) - Number(holds('falling'));
  const { words, side } = readQuestion(query);
  // "Why did the rating drop?", but not "How can we improve the rating?".
  const isAdvice = holds('advising');
  if (holds('rating') && !isAdvice && (direction !== 0 || holds('change')))
    return { about: 'change', direction };

  const names = new Set(
    wordsOf([product.productId, product.productName, product.category].join(' ')).map(({ stem }) => stem),
  );
  const aspects = new Set(product.aspects.flatMap(({ id }) => wordsOf(id).map(({ stem }) => stem)));
  const cued = new Set(WHOLES.flatMap(cuesOf).flatMap((cue) => cue.split(' ')));
  const named = words.filter(({ text, stem }) => !FILLER.has(text) && !names.has(stem));
  const isTopic = ({ text, stem }: Word) =>
    !cued.has(text) && (aspects.has(stem) || vectors.weight(stem) >= LEAST_TOPIC_WEIGHT);

  const whole = WHOLES.find(
    (kind) => holds(kind) && (kind !== 'leaving' || holds('why')) && (kind !== 'change' || !isAdvice),
  );
  const isBare = side ? named.length === 0 : words.every(({ stem }) => names.has(stem));
  if (whole ? named.some(isTopic) : !isBare) return { about: 'topic' };
  if (whole && whole !== 'overview' && !(side && whole === 'praise')) return { about: whole, direction };
  if (side) return { about: side === 'negative' ? 'problems' : 'praise' };
  return { about: spelt.trim() === '' ? 'topic' : 'overview' };
}
