import fc from 'fast-check';
import { Matrix, solve } from 'ml-matrix';
import { expect, test } from 'vitest';
import { marginalAnswer } from '../../src/baselines/opinion-graph.ts';
import { mutualInformation, pairsOf, pairWeights } from '../../src/baselines/pairs.ts';
import { unitVector, walk } from '../../src/baselines/walk.ts';
import { AnswerIndex } from '../../src/summaries/answer-index.ts';
import { readQuestion } from '../../src/summaries/question.ts';
import { readSentence } from '../../src/summaries/sentence.ts';
import { Topic } from '../../src/summaries/topic.ts';
import { loadVectors } from '../../src/summaries/vectors.ts';
import { filled, reviewsOf } from './reviews.ts';

const FEATURES = ['a', 'b', 'c', 'd'];

test('the walk agrees with a dense solution of its equation', () => {
  const node = fc.record({
    counts: fc.array(fc.nat(2), { minLength: 4, maxLength: 4 }),
    bias: fc.integer({ min: 1, max: 9 }),
  });
  fc.assert(
    fc.property(fc.array(node, { minLength: 1, maxLength: 12 }), (nodes) => {
      const cosines = nodes.map((a) =>
        nodes.map((b) => {
          const dot = a.counts.reduce((sum, count, at) => sum + count * b.counts[at], 0);
          return a === b || dot === 0 ? 0 : dot / Math.hypot(...a.counts) / Math.hypot(...b.counts);
        }),
      );
      const steps = new Matrix(
        cosines.map((row) => row.map((each) => each && each / row.reduce((a, b) => a + b))),
      );
      const bias = Matrix.columnVector(nodes.map((each) => each.bias));
      const system = Matrix.eye(nodes.length).sub(steps.transpose().mul(0.8));
      const expected = solve(system, Matrix.mul(bias, 0.2 / bias.sum())).to1DArray();

      const vectors = nodes.map(({ counts }) => unitVector(counts.map((count, at) => [FEATURES[at], count])));
      expect(walk(vectors, bias.to1DArray(), 0.8)).toEqual(expected.map((each) => expect.closeTo(each, 3)));
    }),
  );
});

test('mutual information is ln 2 for words that always go together, and 0 for independent ones', () => {
  expect(mutualInformation(5, 5, 5, 10)).toBeCloseTo(Math.LN2, 12);
  expect(mutualInformation(2, 4, 5, 10)).toBeCloseTo(0, 12);
});

test('a topic word pairs with the sentiment word nearest to it', async () => {
  const reviews = reviewsOf('Superb [+handle], but the [-battery] is bad.');
  const topic = new Topic(readQuestion('battery'), filled(new AnswerIndex(), reviews), await loadVectors());
  expect(pairsOf(readSentence(reviews[0], 0), topic)).toEqual([['batteri', 'bad']]);
});

test('PPM weighs a pair by its mutual information and by what its words tell', async () => {
  const reviews = reviewsOf('Bad [-lid].', 'The [-lid] is bad.', 'Good [+cord].', 'Good long [+cord].');
  const pair = ['lid', 'bad'];
  const weightOf = pairWeights('PPM', [pair], filled(new AnswerIndex(), reviews), await loadVectors());
  // Both words are in the same two of four sentences, which hold four of nine words.
  const each = 0.5 * Math.LN2 * Math.log(9 / 4);
  expect(weightOf(pair)).toBeCloseTo(Math.LN2 * (each + each), 12);
});

test('marginal relevance passes over a sentence with the same pair as a chosen one', () => {
  const reviews = reviewsOf('Lid leaks steam.', 'Lid leaks water.', 'Lid feels flimsy.');
  const nodes = [
    ['lid leak', 1],
    ['lid leak', 0.9],
    ['lid flimsy', 0.2],
  ].map(([pair, score], at) => ({
    sentence: readSentence(reviews[at], 0),
    polarity: 'negative',
    sure: true,
    vector: unitVector([[pair, 1]]),
    score,
  }));
  expect(marginalAnswer(nodes, 6)).toEqual([nodes[0], nodes[2]]);
});
