import type { Reading, Tagger } from '../tagger.ts';

/** Gives each passage to the tagger of its language. The multilingual one is loaded when it is first needed. */
export function withOtherLanguages(english: Tagger): Tagger {
  let multilingual: Promise<Tagger> | undefined;
  return {
    async read(passages) {
      if (passages.every(({ language }) => language === undefined)) return english.read(passages);
      multilingual ??= import('./tagger.ts').then((module) => module.loadMultilingualTagger());
      const whole: Reading = { tags: new Array(passages.length), clauses: [] };
      for (const tagger of [english, await multilingual]) {
        const places = [...passages.keys()].filter((at) => !passages[at].language === (tagger === english));
        const { tags, clauses } = await tagger.read(places.map((at) => passages[at]));
        for (const [index, at] of places.entries()) whole.tags[at] = tags[index];
        for (const clause of clauses)
          whole.clauses.push(Object.assign(clause, { sentence: places[clause.sentence] }));
      }
      whole.clauses.sort((a, b) => a.sentence - b.sentence);
      return whole;
    },
  };
}
