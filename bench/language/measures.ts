import { join } from 'node:path';
import { type Case, HELD_OUT_CASES, MISLEADING_CASES, passes } from '../../test/language/neural/cases.ts';
import { readLines } from '../support/data.ts';
import { mean } from '../support/table.ts';
import type { Found } from './taggers.ts';

interface Label {
  from: number;
  to: number;
  polarity: string;
}

interface Labelled {
  text: string;
  aspects: Label[];
  variant?: string;
}

type Tagged = (text: string) => Found[];

export interface Measure {
  name: string;
  texts: string[];
  /** In per cent. */
  score(tagged: Tagged): number;
}

const sameSpan = (found: Found, label: Label) => found.from === label.from && found.to === label.to;
export const overlaps = (found: Found, label: Label) => found.from < label.to && label.from < found.to;
const agrees = (found: Found, label: Label) => overlaps(found, label) && found.polarity === label.polarity;
const isAspect = ({ kind }: Found) => kind === 'aspect';
const isPolar = ({ polarity }: Label) => polarity === 'positive' || polarity === 'negative';
export const share = (hits: boolean[]) => 100 * mean(hits.map(Number));

/** For one text: whether each mention that counts is right, and whether each label that counts is found. */
type Judge = (found: Found[], labels: Label[]) => { right: boolean[]; recalled: boolean[] };

function matching(
  found: Found[],
  labels: Label[],
  match: typeof agrees,
  recalling = found,
): ReturnType<Judge> {
  return {
    right: found.map((mention) => labels.some((label) => match(mention, label))),
    recalled: labels.map((label) => recalling.some((mention) => match(mention, label))),
  };
}

const extraction: Judge = (found, labels) => matching(found.filter(isAspect), labels, sameSpan);

/** A term labelled `conflict` is left out, along with the mention that has its span. */
const endToEnd: Judge = (found, labels) => {
  const conflicts = labels.filter(({ polarity }) => polarity === 'conflict');
  return matching(
    found.filter((mention) => isAspect(mention) && !conflicts.some((label) => sameSpan(mention, label))),
    labels.filter((label) => !conflicts.includes(label)),
    (mention, label) => sameSpan(mention, label) && mention.polarity === label.polarity,
  );
};

/** Any kind of mention may recall a label, but only aspects count toward precision. */
const opinion: Judge = (found, labels) =>
  matching(found.filter(isAspect).filter(isPolar), labels.filter(isPolar), agrees, found);

function measure<Item extends { text: string }>(
  name: string,
  items: Item[],
  score: (results: [Found[], Item][]) => number,
): Measure {
  const texts = items.map(({ text }) => text);
  return { name, texts, score: (tagged) => score(items.map((item) => [tagged(item.text), item])) };
}

const f1 = (judge: Judge) => (results: [Found[], Labelled][]) => {
  const judged = results.map(([found, { aspects }]) => judge(found, aspects));
  const precision = share(judged.flatMap(({ right }) => right));
  const recall = share(judged.flatMap(({ recalled }) => recalled));
  return (2 * precision * recall) / (precision + recall);
};

export const opinionF1 = f1(opinion);

const targetsFound = (results: [Found[], Labelled][]) =>
  share(results.map(([found, { aspects }]) => found.some((mention) => agrees(mention, aspects[0]))));

const casesPassed = (results: [Found[], Case][]) =>
  share(results.map(([found, each]) => passes(each, found)));

/** The mean gap between confidence and the share that is right, over ten bins of confidence. */
function calibrationError(results: [Found[], Labelled][]): number {
  const gaps = new Array<number>(10).fill(0);
  let count = 0;
  for (const [found, { aspects }] of results) {
    for (const mention of found.filter(isAspect)) {
      if (mention.confidence === undefined) return Number.NaN;
      const right = aspects.some((label) => agrees(mention, label));
      gaps[Math.min(9, Math.floor(mention.confidence * 10))] += mention.confidence - Number(right);
      count++;
    }
  }
  return (100 * gaps.reduce((sum, gap) => sum + Math.abs(gap), 0)) / count;
}

export function readMeasures(data: string): Measure[] {
  const test = (set: string) => readLines<Labelled>(join(data, `aspects/${set}/test.jsonl.gz`));
  const [laptop, restaurant] = [test('semeval14-laptop'), test('semeval14-restaurant')];
  const reversed = test('arts-laptop').filter(({ variant }) => variant === 'revTgt');
  return [
    measure('SemEval-2014 extraction F1, laptop', laptop, f1(extraction)),
    measure('SemEval-2014 extraction F1, restaurant', restaurant, f1(extraction)),
    measure('SemEval-2014 end-to-end F1, laptop', laptop, f1(endToEnd)),
    measure('SemEval-2014 end-to-end F1, restaurant', restaurant, f1(endToEnd)),
    measure('Opinion F1, dmaste-book', test('dmaste-book'), opinionF1),
    measure('Opinion F1, dmaste-toy', test('dmaste-toy'), opinionF1),
    measure('ARTS reversed targets', reversed, targetsFound),
    measure('Hard sentences', HELD_OUT_CASES, casesPassed),
    measure('Misleading sentences', MISLEADING_CASES, casesPassed),
    measure('Calibration error', [...laptop, ...restaurant], calibrationError),
  ];
}

export function scoresOf(measures: Measure[], mentions: Map<string, Found[]>): number[] {
  return measures.map(({ score }) => score((text) => mentions.get(text) ?? []));
}
