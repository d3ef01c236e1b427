import { describe, expect, it } from 'vitest';
import { loadAnalyzer } from '../../src/language/analyzer.ts';
import { scoreOf, trainBayes, trainMaxent, trainSvm } from '../../src/language/classic/linear.ts';
import { reviewWith } from './analysis.ts';

async function opinionsOf(fields, analyzer = 'classic') {
  const [{ mentions }] = await (await loadAnalyzer({ analyzer })).analyze([reviewWith(fields)]);
  return mentions.map(({ aspect, polarity }) => `${aspect} ${polarity}`);
}

describe('the classic analyzer', () => {
  it.each([
    ['The zoom works well.', ['zoom positive']],
    ["The keyboard isn't very good.", ['keyboard negative']],
    ['Never any trouble with the software.', ['software positive']],
    ['Lovely screen but the speakers are awful.', ['screen positive', 'speaker negative']],
    ['I like the lens, flash and zoom.', ['lens positive', 'flash positive', 'zoom positive']],
    ['I wish the camera were better.', ['camera negative']],
    ['The price is high.', ['price negative']],
    ['The quality is high.', ['quality positive']],
    ['A bit overpriced.', ['price negative']],
    ['The room was filthy.', ['room negative', 'cleanliness negative']],
    ['Sound 👎', ['sound negative']],
    ['The staff were greaaaat', ['staff positive']],
    ['The ink tank is awful.', ['ink tank negative']],
    ['The lid is terrible.', ['lid negative']],
    ['The spigot broke.', ['spigot negative']],
    ["The frother isn't good.", ['frother negative']],
    ['It has a battery.', ['battery neutral']],
    ['Awesome!', ['general positive']],
  ])('reads %j', async (text, expected) => {
    expect(await opinionsOf({ text })).toEqual(expected);
  });

  it('gives a bare item the polarity of its side', async () => {
    expect(await opinionsOf({ pros: 'zoom', cons: 'flash' })).toEqual(['zoom positive', 'flash negative']);
  });

  it.each(['classic-bayes', 'classic-maxent', 'classic-lexicon', 'zha', 'hu-liu', 'wu'])(
    'as %s finds a common aspect and leaves out a stray noun',
    async (analyzer) => {
      const text = 'The battery is terrible. Great walrus.';
      expect(await opinionsOf({ text }, analyzer)).toEqual(['battery negative', 'general positive']);
    },
  );
});

describe('the linear learners', () => {
  const example = (name, positive, count) => ({ features: new Map([[name, 1]]), positive, count });

  it('fits the SVM to its margin, or as far as the cost allows', () => {
    const weights = trainSvm(
      [example('common', true, 50), example('rare', true, 2), example('bad', false, 50)],
      0.1,
    );
    expect(Object.fromEntries(weights)).toEqual({ common: 1, rare: 0.2, bad: -1 });
  });

  it('gives naive Bayes the smoothed log-odds', () => {
    const weights = trainBayes([example('good', true, 3), example('bad', false, 1)]);
    expect(scoreOf(weights, new Map([['good', 1]]))).toBeCloseTo(Math.log(4 / 5 / (1 / 3)));
  });

  it('brings maximum entropy to the observed odds', () => {
    const examples = Array.from({ length: 400 }, (_, index) => example('long', index % 4 > 0, 1));
    expect(trainMaxent(examples).get('long')).toBeCloseTo(Math.log(3), 1);
  });
});
