/**
 * A review's sentences and mentions as flat lists of small numbers, for the store and for the way back from a
 * worker. Whatever is rare, or cannot be derived from the text, keeps its name. The lists below are part of the
 * data format: add to their ends only.
 */
import { type Analysis, type Finding, type Mention, textOf } from '../messages/opinions.ts';
import type { Review, TextField } from '../messages/review.ts';

const FIELDS = ['title', 'text', 'pros', 'cons'] as const;
const KINDS = ['aspect', 'implicit', 'general'] as const;
const POLARITIES = ['positive', 'negative', 'neutral'] as const;
/** In place of an aspect. */
const [AS_TERM, AS_KIND] = [0, 1];
/** Set in an entry's first number if an object with its rare fields follows it. */
const HAS_RARE = 64;
const CONFIDENCE_STEPS = 1000;

type Texts = Pick<Review, TextField>;
type Sentence = Analysis['sentences'][number];
type List = (number | string | object)[];

export type PackedAnalysis = [verdict: number, sentences: List, mentions: List, unnamed: List | null];
type Packable = Pick<Analysis, 'verdict' | 'sentences' | 'mentions' | 'unnamed'>;

export function packAnalysis(
  { verdict, sentences, mentions, unnamed }: Packable,
  review: Texts,
): PackedAnalysis {
  return [
    POLARITIES.indexOf(verdict),
    packSentences(sentences),
    packMentions(mentions, review),
    unnamed ? packMentions(unnamed, review) : null,
  ];
}

export function unpackAnalysis(
  [verdict, sentences, mentions, unnamed]: PackedAnalysis,
  review: Texts,
): Packable {
  const analysis: Packable = {
    verdict: POLARITIES[verdict],
    sentences: unpackSentences(sentences),
    mentions: unpackMentions(mentions, review),
  };
  if (unnamed) analysis.unnamed = unpackMentions(unnamed, review).map(({ aspect: _, ...finding }) => finding);
  return analysis;
}

/** Each starts where the last one ended, or nearly, so the gap takes one byte. */
function packSentences(sentences: readonly Sentence[]): List {
  const list: List = [];
  let end = 0;
  for (const { field, from, to, language } of sentences) {
    list.push(FIELDS.indexOf(field) | (language === undefined ? 0 : HAS_RARE), from - end, to - from);
    if (language !== undefined) list.push({ language });
    end = to;
  }
  return list;
}

function unpackSentences(list: List): Sentence[] {
  const numbers = list as number[];
  const sentences: Sentence[] = [];
  for (let at = 0, end = 0; at < list.length; ) {
    const code = numbers[at++];
    const from = end + numbers[at++];
    end = from + numbers[at++];
    const sentence = { field: FIELDS[code & 3], from, to: end };
    sentences.push(code & HAS_RARE ? Object.assign(sentence, list[at++]) : sentence);
  }
  // A copy has no spare room, and these lists stay in memory for as long as their review.
  return sentences.slice();
}

function packMentions(mentions: readonly (Finding & Partial<Mention>)[], review: Texts): List {
  const list: List = [];
  for (const mention of mentions) {
    const { aspect = '', term, kind, field, from, to, polarity, confidence, sentence, ...others } = mention;
    const rare: Partial<Mention> = others;
    const steps = Math.round(confidence * CONFIDENCE_STEPS) | 0;
    if (steps / CONFIDENCE_STEPS !== confidence) rare.confidence = confidence;
    if (term !== textOf(review, mention)) rare.term = term;
    const given = Object.entries(rare).filter(([, value]) => value !== undefined);
    const code = FIELDS.indexOf(field) | (KINDS.indexOf(kind) << 2) | (POLARITIES.indexOf(polarity) << 4);
    const named = aspect === kind ? AS_KIND : aspect === term && !('term' in rare) ? AS_TERM : aspect;
    list.push(code | (given.length > 0 ? HAS_RARE : 0), named, from, to - from, steps, sentence);
    if (given.length > 0) list.push(Object.fromEntries(given));
  }
  return list;
}

function unpackMentions(list: List, review: Texts): Mention[] {
  const numbers = list as number[];
  const mentions: Mention[] = [];
  for (let at = 0; at < list.length; at += 6) {
    const [code, named, from] = [numbers[at], list[at + 1], numbers[at + 2]];
    const [field, kind, to] = [FIELDS[code & 3], KINDS[(code >> 2) & 3], from + numbers[at + 3]];
    const term = review[field]?.slice(from, to) ?? '';
    const mention: Mention = {
      aspect: named === AS_TERM ? term : named === AS_KIND ? kind : (named as string),
      term,
      kind,
      field,
      from,
      to,
      polarity: POLARITIES[(code >> 4) & 3],
      confidence: numbers[at + 4] / CONFIDENCE_STEPS,
      sentence: numbers[at + 5],
    };
    mentions.push(code & HAS_RARE ? Object.assign(mention, list[6 + at++]) : mention);
  }
  return mentions.slice();
}
