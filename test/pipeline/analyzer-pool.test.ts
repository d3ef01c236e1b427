import { expect, test } from 'vitest';
import { loadAnalyzer } from '../../src/language/analyzer.ts';
import { AnalyzerPool } from '../../src/pipeline/analyzer-pool.ts';

const reviews = [
  { title: 'Great kettle 😍', text: 'The lid broke in a week. Too expensive.' },
  { pros: 'battery life', cons: 'The \ud83d screen is dim' },
  { text: 'I love the Zorblax Quantum so much. La tapa se rompió en una semana.' },
  { text: 'Pokrywka pękła po tygodniu, a obsługa była okropna.' },
  { rating: 4 },
].map((words, index) => ({ type: 'review', productId: 'p', id: `r${index}`, ...words }));

const expected = await (await loadAnalyzer()).analyze(reviews);

test.each(['job', 'service'])(
  'a %s gives each of many batches its own analyses, with every field in order',
  async (use) => {
    expect(JSON.stringify(expected)).toMatch(/"proper":true.*"foreign":true/);
    const pool = new AnalyzerPool(use, { threads: 2 });
    try {
      await pool.warmUp();
      const places = Array.from({ length: 40 }, (_, batch) => [batch % 5, (batch * 3 + 1) % 5]);
      const analyses = await Promise.all(places.map((each) => pool.analyze(each.map((at) => reviews[at]))));
      expect(JSON.stringify(analyses)).toBe(
        JSON.stringify(places.map((each) => each.map((at) => expected[at]))),
      );
    } finally {
      await pool.close();
    }
  },
);

test('a closed pool starts no more work', async () => {
  const pool = new AnalyzerPool('job', { threads: 2 });
  await pool.close();
  await expect(pool.analyze(reviews)).rejects.toThrow('closed');
});
