/** Reviews whose clauses have planted vectors, so that a test of later stages knows every theme. */

import { resolve } from '../../src/interpret/resolved.ts';
import { packClauses } from '../../src/language/themes/clause.ts';
import { VECTOR_SIZE, vectorOf } from '../../src/language/themes/vector.ts';
import { DEFAULT_SCALE } from '../../src/messages/review.ts';
import { finish } from '../../src/ranking/steps.ts';
import { hashOf } from '../../src/summaries/words.ts';
import { ThemeTracker } from '../../src/themes/tracker.ts';

const noiseOf = (seed) =>
  Array.from({ length: VECTOR_SIZE }, (_, at) => hashOf(`${at} ${seed}`) / 2 ** 29 - 1);

/** Two clauses of one matter have a cosine of about 0.9, and two of different matters about 0. */
export function plantedVector(matter, seed = '') {
  const noise = noiseOf(`${matter} ${seed}`);
  return vectorOf(noiseOf(matter).map((value, at) => value + noise[at] / 3));
}

const KINDS = { fails: 'problem', please: 'request', pleases: 'praise' };
let arrivals = 0;

/** Each statement is a matter and a verb of `KINDS`, such as "lid fails", and becomes one sentence. */
export function plantedOpinions(id, statements, fields = {}) {
  let text = '';
  const [sentences, clauses] = [[], []];
  for (const statement of statements) {
    const [matter, verb] = statement.split(' ');
    const words = `${statement} for ${id}`;
    clauses.push({
      sentence: sentences.length,
      from: 0,
      to: words.length,
      rivalFrom: 0,
      rivalTo: verb === 'wins' ? matter.length : 0,
      kind: KINDS[verb] ?? 'praise',
      confidence: verb in KINDS ? 1 : 0,
      naming: 0,
      vector: plantedVector(verb in KINDS ? matter : words, id),
    });
    sentences.push({ field: 'text', from: text.length, to: text.length + words.length + 1 });
    text += `${words}. `;
  }
  if (statements.length === 0) {
    text = 'Hm.';
    sentences.push({ field: 'text', from: 0, to: 3 });
  }
  return resolve({
    type: 'opinions',
    productId: 'kettle',
    id,
    text,
    verdict: 'neutral',
    sentences,
    mentions: [],
    clauses: packClauses(clauses, 0),
    stamp: [0, 0, arrivals++],
    ...fields,
  });
}

/** `count` reviews that say the same, with ids such as "lid-0". */
export function many(
  count,
  statements,
  fields = {},
  prefix = statements.map((each) => each.split(' ')[0]).join('+'),
) {
  return Array.from({ length: count }, (_, index) =>
    plantedOpinions(`${prefix}-${index}`, statements, fields),
  );
}

export function trackerOf(reviews) {
  const tracker = new ThemeTracker();
  for (const review of reviews) tracker.add(review);
  return tracker;
}

export const figuresOf = (tracker) =>
  finish(tracker.figures({ productId: 'kettle', ratingScale: DEFAULT_SCALE }, true));

/** Each theme's matter, kind and count. */
export const listOf = ({ themes }) =>
  themes.map(({ name, kind, reviews }) => [name.split(' ')[0], kind, reviews]);
