import { readLines } from '../model-files.ts';
import type { Passage, Tag, Tagger } from '../tagger.ts';
import { shallowParse } from './shallow-parse.ts';

export function loadClassicTagger(): Tagger {
  const signs = new Map<string, number>([
    ...readLines('classic/positive-words.txt').map((word) => [word, 1] as const),
    ...readLines('classic/negative-words.txt').map((word) => [word, -1] as const),
  ]);
  function tag({ text, side }: Passage): Tag[] {
    const phrases = shallowParse(text);
    const scores = phrases.map(
      ({ tokens, reversed }) =>
        (reversed ? -1 : 1) * tokens.reduce((sum, { word }) => sum + (signs.get(word) ?? 0), 0),
    );
    return phrases.flatMap(({ tokens, position }) => {
      const nouns = tokens.filter(
        ({ wordClass, word }) => wordClass === 'noun' && word.length > 1 && !signs.has(word),
      );
      if (nouns.length === 0) return [];
      let score = side ? (side === 'pros' ? 1 : -1) : 0;
      let nearest = side ? 0 : 6;
      phrases.forEach((phrase, index) => {
        const distance = Math.abs(phrase.position - position);
        if (scores[index] !== 0 && distance < nearest) [score, nearest] = [scores[index], distance];
      });
      if (score === 0) return [];
      const polarity = score > 0 ? 'positive' : 'negative';
      return [
        { from: nouns[0].from, to: nouns[nouns.length - 1].to, kind: 'aspect', polarity, confidence: 0.6 },
      ];
    });
  }
  return { tag: async (passages) => passages.map(tag) };
}
