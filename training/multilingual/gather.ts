/**
 * Gathers every training sentence into one file, cut and labelled by the product's own code. Each line is
 * an `Example`, which examples.py reads.
 */
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import {
  counterpart,
  isHeldOut,
  type Labelled,
  languagesOf,
  readForeign,
  readLabelledSet,
} from '../../bench/languages/sets.ts';
import { DEFAULT_DATA, readLines, readReviewSet, writeLines } from '../../bench/support/data.ts';
import { clauseStarts } from '../../src/language/clauses.ts';
import { Grouper } from '../../src/language/grouping/grouper.ts';
import { loadTable } from '../../src/language/grouping/table.ts';
import { loadNeuralTagger } from '../../src/language/neural/tagger.ts';
import { splitReview } from '../../src/language/sentences.ts';
import type { Passage } from '../../src/language/tagger.ts';
import { type MentionKind, Polarity, textOf } from '../../src/messages/opinions.ts';
import type { Review } from '../../src/messages/review.ts';
import { readNamedClauses, readThemeLines, readWritten } from './written.ts';

/** `name` is the English aspect that the words name or imply, or '' where that is not known. */
type Mark = [from: number, to: number, kind: MentionKind, polarity: Polarity, name: string];

interface Example extends Passage {
  source: 'english' | 'native' | 'translated' | 'written' | 'real' | 'named' | 'name' | 'dev';
  language: string;
  clauses: number[];
  /** What the English tagger finds. */
  tags?: Mark[];
  /** Every term that has an opinion on it. */
  targets?: Mark[];
  /** The line that says the same in English. */
  twin?: number;
  /** The side of a review with one star or five. */
  rated?: Polarity;
  /** It is all that its field says, so it surely holds an opinion. */
  isAlone?: boolean;
}

/** How many reviews each English set gives. Apps and goods give most, as the labelled sets have neither. */
const ENGLISH_REVIEWS = {
  'appstore-apps': 30_000,
  'amazon-devices': 2400,
  'amazon-earphones': 7000,
  'amazon-phones': 5000,
  'womens-clothing': 800,
  'bestbuy-monitors': 5000,
  'edmunds-cars': 2500,
  'glassdoor-employers': 3500,
  'skytrax-airlines': 2500,
  'tripadvisor-hotels': 2000,
  'zomato-restaurants': 4000,
};
const SHOP_SETS = ['beauty', 'electronics', 'fashion', 'home'];

const { values, positionals } = parseArgs({
  options: { data: { type: 'string', default: DEFAULT_DATA } },
  allowPositionals: true,
});
const { data } = values;
const examples: Example[] = [];
const group = new Grouper(loadTable()).forReview({ type: 'review', productId: 'p1', id: 'r1', text: '' });

function nameOf(term: string, kind: MentionKind): string {
  // A term that is no mention in English, such as "way", keeps its word, so that its translations are none.
  const aspect = group(term, kind)?.aspect ?? term.toLowerCase();
  return aspect === 'general' ? 'product' : aspect;
}

function add(source: Example['source'], language: string, { text, side }: Passage, known = {}): number {
  return examples.push({ source, language, text, side, clauses: clauseStarts(text), ...known }) - 1;
}

function targetsOf(own: Labelled, english?: Labelled): Mark[] {
  const decided = own.aspects.filter(({ polarity }) => Polarity.safeParse(polarity).success);
  return decided.map((target) => {
    const paired = own === english ? target : english && counterpart(target, own, english);
    const name = paired && english ? nameOf(english.text.slice(paired.from, paired.to), 'aspect') : '';
    return [target.from, target.to, 'aspect', target.polarity, name];
  });
}

function addParallel(source: Example['source'], wordings: Map<string, Labelled>): void {
  const english = wordings.get('en');
  if (!english) return;
  const twin = add(source, 'en', english, { targets: targetsOf(english, english) });
  for (const [language, own] of wordings) {
    // A translation that lost a target would teach the model to miss it.
    const targets = own.aspects.length >= english.aspects.length ? targetsOf(own, english) : undefined;
    if (language !== 'en') add(source, language, own, { targets, twin });
  }
}

const plain = (text: string) => text.toLowerCase().replace(/[^a-z0-9]/g, '');
const testTexts = readdirSync(join(data, 'aspects'))
  .map((set) => join(data, 'aspects', set, 'test.jsonl.gz'))
  .flatMap((file) => (existsSync(file) ? readLines<Labelled>(file) : []))
  .map(({ text }) => plain(text))
  .join(' ');
const isInTest = ({ text }: Labelled) => plain(text).length >= 20 && testTexts.includes(plain(text));

function addLabelled(): void {
  const byId = new Map<string, Map<string, Labelled>>();
  for (const language of languagesOf(data, 'mabsa')) {
    for (const each of readLabelledSet(data, `mabsa-${language}`, 'train')) {
      byId.set(each.id, (byId.get(each.id) ?? new Map()).set(language, each));
    }
  }
  for (const wordings of byId.values()) {
    const english = wordings.get('en');
    if (english && !isInTest(english)) addParallel('translated', wordings);
  }
  for (const wordings of readWritten()) addParallel('written', wordings);
  for (const language of languagesOf(data, 'semeval16').filter((each) => each !== 'en')) {
    for (const split of ['train', 'dev']) {
      for (const each of readLabelledSet(data, `semeval16-${language}`, split)) {
        add(split === 'dev' ? 'dev' : 'native', language, each, { targets: targetsOf(each) });
      }
    }
  }
}

function addReal(language: string, review: Review): void {
  const sentences = splitReview(review);
  // Korean reviewers often give five stars to a complaint, to have it shown first.
  const isPraise = review.rating === 5 && language !== 'ko';
  const rated = review.rating === 1 ? 'negative' : isPraise ? 'positive' : undefined;
  for (const sentence of sentences) {
    const isAlone = sentences.every((other) => other === sentence || other.field !== sentence.field);
    add('real', language, sentence, { rated, isAlone });
  }
}

/** Real clauses that were labelled with a theme. Its English name serves as their twin. */
function addNamed(language: string, reviews: Review[]): void {
  const byId = new Map(reviews.map((review) => [review.id, review]));
  for (const { review, span, name } of readNamedClauses(language, byId)) {
    add('named', language, { text: textOf(review, span) }, { twin: add('name', 'en', { text: name }) });
  }
}

function addEnglish(): void {
  const reviews = [
    ...Object.entries(ENGLISH_REVIEWS).flatMap(([set, count]) =>
      readReviewSet(data, set).filter((_, index, all) => (index * count) % all.length < count),
    ),
    ...SHOP_SETS.flatMap((set) => readLines<Review>(join(data, `aspects/dmaste-${set}/train.jsonl.gz`))),
    ...readThemeLines().map((text) => ({ text })),
  ];
  const distinct = new Map(reviews.flatMap(splitReview).map((each) => [`${each.side}${each.text}`, each]));
  for (const sentence of distinct.values()) add('english', 'en', sentence);
}

addLabelled();
for (const [language, reviews] of readForeign(data)) {
  const trained = reviews.filter((review) => !isHeldOut(review));
  for (const review of trained) addReal(language, review);
  addNamed(language, trained);
}
addEnglish();

const english = examples.filter(({ language }) => language === 'en');
for (const [index, tags] of (await (await loadNeuralTagger()).read(english)).tags.entries()) {
  const example = english[index];
  example.tags = tags.map(({ from, to, kind, polarity, implies }) => {
    return [from, to, kind, polarity, implies ?? nameOf(example.text.slice(from, to), kind)];
  });
}
writeLines(positionals[0], examples);
