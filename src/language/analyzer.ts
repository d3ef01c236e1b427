import { type Analysis, type Mention, netPolarity } from '../messages/opinions.ts';
import type { Review } from '../messages/review.ts';
import { type AnalyzerOptions, type ClassicMethod, resolveOptions } from './analyzer-options.ts';
import { OTHER_LANGUAGES } from './detect.ts';
import { type Group, Grouper } from './grouping/grouper.ts';
import { shippedPath } from './model-files.ts';
import { withOtherLanguages } from './multilingual/routing.ts';
import { readableOf } from './readable.ts';
import type { Sentence } from './sentences.ts';
import type { Tag, Tagger } from './tagger.ts';
import { packClauses } from './themes/clause.ts';
import type { TrainedModel } from './trained-model.ts';
import { judgeReview } from './verdict.ts';

export type { AnalyzerOptions };

export interface Analyzer {
  /** One analysis per review, in order. None depends on the other reviews of the batch. */
  analyze(reviews: readonly Review[]): Promise<Analysis[]>;
}

/** Split sentences, detect their language, tag opinions, give each its aspect, and embed clauses. */
export async function loadAnalyzer(options: AnalyzerOptions = {}): Promise<Analyzer> {
  const { classic, trained, table, taxonomy } = await resolveOptions(options);
  const tagger = await loadTagger(classic, trained);
  const grouper = new Grouper(table, taxonomy);
  const others = classic ? new Set<string>() : OTHER_LANGUAGES;
  return {
    async analyze(reviews) {
      const split = await Promise.all(reviews.map((review) => readableOf(review, others)));
      const passages: Sentence[] = [];
      for (const { sentences } of split) for (const sentence of sentences ?? []) passages.push(sentence);
      const { tags, clauses } = await tagger.read(passages);
      let next = 0;
      let nextClause = 0;
      return reviews.map((review, index) => {
        const { language, sentences } = split[index];
        if (!sentences) return { verdict: 'neutral', language, foreign: true, sentences: [], mentions: [] };
        const group = grouper.forReview(review);
        const mentions = mentionsOf(sentences, tags.slice(next, next + sentences.length), group);
        const [firstSentence, firstClause] = [next, nextClause];
        next += sentences.length;
        while (nextClause < clauses.length && clauses[nextClause].sentence < next) nextClause++;
        return {
          // The verdict's model knows only English words.
          verdict: sentences.some((each) => each.language)
            ? netPolarity(mentions)
            : judgeReview(review, mentions),
          language,
          sentences: sentences.map((sentence) => spanOf(sentence, language)),
          mentions,
          clauses: packClauses(clauses.slice(firstClause, nextClause), firstSentence),
        };
      });
    },
  };
}

/** Imported on demand, so that neither analyzer pays for the other's libraries. */
async function loadTagger(
  classic: ClassicMethod | undefined,
  trained: TrainedModel | undefined,
): Promise<Tagger> {
  if (!classic) return withOtherLanguages(await (await import('./neural/tagger.ts')).loadNeuralTagger());
  const [{ classicTagger }, { readModel }] = await Promise.all([
    import('./classic/tagger.ts'),
    import('./trained-model.ts'),
  ]);
  return classicTagger((trained ?? (await readModel(shippedPath('classic')))).classic, classic);
}

function spanOf(
  { field, from, to, language = 'en' }: Sentence,
  ofReview?: string,
): Analysis['sentences'][number] {
  return language === ofReview ? { field, from, to } : { field, from, to, language };
}

function mentionsOf(sentences: Sentence[], tags: Tag[][], group: Group): Mention[] {
  const mentions: Mention[] = [];
  for (let sentence = 0; sentence < sentences.length; sentence++) {
    const { field, from: start, text } = sentences[sentence];
    for (const { from, to, kind: tagged, implies, english, polarity, confidence } of tags[sentence]) {
      const term = text.slice(from, to);
      const isName = tagged === 'aspect' && english === undefined && isWrittenAsName(text, from, to);
      const found = group(implies ?? term, tagged, isName, english);
      if (!found) continue;
      const { aspect, kind, proper } = found;
      const mention: Mention = {
        aspect,
        term,
        kind,
        field,
        from: start + from,
        to: start + to,
        polarity,
        confidence,
        sentence,
      };
      if (proper) mention.proper = true;
      mentions.push(mention);
    }
  }
  // A copy has no spare room, and this list stays in memory for as long as its review.
  return mentions.slice();
}

/**
 * Capitals after "The" or a word that has none: not the start of a sentence, a heading or shouting. The name's
 * first word may stand between, since a tagger can take it for a mention of its own.
 */
function isWrittenAsName(text: string, from: number, to: number): boolean {
  return (
    /^(?:\p{Lu}\p{Ll}+(?: |$))+$/u.test(text.slice(from, to)) &&
    /(?:^| )(?:\p{Ll}+|The) (?:\p{Lu}\p{Ll}+ )?$/u.test(text.slice(Math.max(from - 40, 0), from))
  );
}
