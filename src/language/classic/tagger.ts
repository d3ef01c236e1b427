import type { Polarity } from '../../messages/opinions.ts';
import type { ClassicMethod } from '../analyzer-options.ts';
import { readLabels } from '../model-files.ts';
import type { Passage, Tag, Tagger } from '../tagger.ts';
import { type Candidate, candidatesOf, unigramsOf } from './candidates.ts';
import {
  expressionsOf,
  featuresOf,
  holdsOpinion,
  majorityOf,
  nearestExpression,
  signOf,
} from './expressions.ts';
import { logistic, scoreOf } from './linear.ts';
import type { ClassicModel } from './model.ts';
import { type Phrase, shallowParse } from './shallow-parse.ts';

/** A term of the vocabulary scores about 1, and an unknown one 0. */
const ONE_CLASS_THRESHOLD = 0.5;
/** Wu's filter keeps a term whose words are on average likelier than this. */
const LANGUAGE_MODEL_THRESHOLD = Math.log(1e-4);
const UNSEEN = Math.log(1e-6);
/** The score of a bare item under pros or cons, and of a clue such as "overpriced". */
const FIRM_SCORE = 2;

const CLUES = readLabels('clues');

function aspectFilter(model: ClassicModel, method: ClassicMethod): (stems: string[]) => boolean {
  if (method.aspects === 'frequent') {
    const frequent = new Set(model.frequent);
    return (stems) => frequent.has(stems.join(' '));
  }
  if (method.aspects === 'languageModel') {
    const logs = new Map(model.languageModel);
    const logOf = (stem: string, index: number, stems: string[]) =>
      logs.get(`${stems[index - 1]} ${stem}`) ?? logs.get(stem) ?? UNSEEN;
    return (stems) => stems.map(logOf).reduce((a, b) => a + b) / stems.length > LANGUAGE_MODEL_THRESHOLD;
  }
  const weights = new Map(model.oneClass);
  return (stems) => scoreOf(weights, unigramsOf(stems)) >= ONE_CLASS_THRESHOLD;
}

function sentimentJudge(
  model: ClassicModel,
  method: ClassicMethod,
): (expression: Phrase, aspect?: string) => number {
  if (method.sentiment === 'lexicon') return majorityOf;
  const weights = new Map(model[method.sentiment]);
  return (expression, aspect) => scoreOf(weights, featuresOf(expression, aspect));
}

function judged(score: number): { polarity: Polarity; confidence: number } {
  const polarity = score > 0 ? 'positive' : score < 0 ? 'negative' : 'neutral';
  return { polarity, confidence: Math.round(100 * logistic(Math.abs(score))) / 100 };
}

function clueTags({ tokens, reversed }: Phrase): Tag[] {
  return tokens.flatMap(({ word, from, to }) => {
    const [implies, polarity] = CLUES.get(word)?.split(' ') ?? [];
    if (implies === undefined) return [];
    const score = (polarity === 'positive') === reversed ? -FIRM_SCORE : FIRM_SCORE;
    return [{ from, to, kind: 'implicit' as const, implies, ...judged(score) }];
  });
}

/** A phrase such as "no problems" is an opinion, however often the pros and cons name it. */
function isOpinionOnly({ phrase, from, stems }: Candidate): boolean {
  return stems.length === 1 && phrase.tokens.some((token) => token.from === from && signOf(token) !== 0);
}

/** "The lid is terrible", "the lid broke": a new complaint is by nature about a noun that no vocabulary has. */
function isSubject(phrase: Phrase, phrases: readonly Phrase[]): boolean {
  const at = phrases.indexOf(phrase);
  if (phrases[at - 1]?.tokens.at(-1)?.wordClass === 'preposition') return false;
  const [next, after] = phrases.slice(at + 1, at + 3);
  const verb = next?.tokens.at(-1);
  if (!verb) return false;
  if (verb.role === 'link') return after !== undefined && majorityOf(after) !== 0;
  return (verb.wordClass === 'verb' || next.tokens[0].role === 'negation') && majorityOf(next) !== 0;
}

/** Zha et al., sections 2.1 and 2.2: filtered noun phrases, each judged by its nearest opinion expression. */
export function classicTagger(model: ClassicModel, method: ClassicMethod): Tagger {
  const isAspect = aspectFilter(model, method);
  const judge = sentimentJudge(model, method);

  function tag({ text, side }: Passage): Tag[] {
    const phrases = shallowParse(text);
    const expressions = expressionsOf(phrases);
    const sideScore = side === undefined ? 0 : side === 'pros' ? FIRM_SCORE : -FIRM_SCORE;
    const tags = phrases.flatMap(clueTags);
    let listExpression: Phrase | undefined;
    let listEnd = 0;
    for (const candidate of candidatesOf(phrases)) {
      const { phrase, from, to, stems } = candidate;
      const isKept =
        isAspect(stems) || (method.aspects === 'oneClassOrSubject' && isSubject(phrase, phrases));
      if (!isKept || isOpinionOnly(candidate)) continue;
      if (tags.some((clue) => clue.from < to && from < clue.to)) continue;
      // The later items of a list ("love the color, size and weight") share the opinion on the first.
      const continuesList = /^(?:,|,? and|,? or) (?:the )?$/i.test(text.slice(listEnd, from));
      listExpression = nearestExpression(expressions, phrase) ?? (continuesList ? listExpression : undefined);
      listEnd = to;
      const score = sideScore + (listExpression ? judge(listExpression, stems.at(-1)) : 0);
      tags.push({ from, to, kind: 'aspect', ...judged(score) });
    }
    if (tags.length > 0) return tags.sort((a, b) => a.from - b.from);

    // An opinion with no aspect to attach to is about the product as a whole.
    const expression = expressions.find((each) => majorityOf(each) !== 0);
    const clue = expression?.tokens.find(holdsOpinion);
    if (!expression || !clue) return [];
    return [{ from: clue.from, to: clue.to, kind: 'general', ...judged(judge(expression)) }];
  }

  return { read: async (passages) => ({ tags: passages.map(tag), clauses: [] }) };
}
