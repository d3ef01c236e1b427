import { concatMap, type OperatorFunction } from 'rxjs';
import { type Analysis, type Finding, type Mention, type Opinions, textOf } from '../../messages/opinions.ts';
import type { ResolvedOptions } from '../analyzer-options.ts';
import { fingerprintOf } from '../fingerprint.ts';
import { Grouper, groupFinding, mentionOf } from '../grouping/grouper.ts';
import { loadTable } from '../grouping/table.ts';
import { shippedPath } from '../model-files.ts';
import { withOtherLanguages } from '../multilingual/routing.ts';
import type { Sentence } from '../sentences.ts';
import type { Tag, Tagger } from '../tagger.ts';
import { packClauses } from '../themes/clause.ts';
import type { SplitReview } from './split-sentences.ts';

export interface TaggedReview extends Omit<Opinions, 'type' | 'verdict' | 'mentions'> {
  type: 'mentions';
  /** A tagger finds a mention and its polarity in one pass. A mention that a later stage adds may lack one. */
  mentions: (Omit<Mention, 'polarity'> & Partial<Pick<Mention, 'polarity'>>)[];
}

/** Finds the mentions in a batch's sentences, names their aspects by what each review tells, and embeds clauses. */
export function tagAspects(
  options: ResolvedOptions,
): OperatorFunction<readonly SplitReview[], TaggedReview[]> {
  const grouper = new Grouper(loadTable(options.trained?.groups));
  const analyzer = fingerprintOf(options);
  let tagger: Promise<Tagger> | undefined;
  return concatMap(async (reviews) => {
    tagger ??= loadTagger(options);
    const { tags, clauses } = await (await tagger).read(reviews.flatMap(({ sentences }) => sentences));
    let next = 0;
    let nextClause = 0;
    return reviews.map((review): TaggedReview => {
      const [first, firstClause] = [next, nextClause];
      next += review.sentences.length;
      while (nextClause < clauses.length && clauses[nextClause].sentence < next) nextClause++;
      return Object.assign({}, review as Omit<SplitReview, 'type' | 'sentences'>, {
        type: 'mentions' as const,
        sentences: review.sentences.map((sentence) => spanOf(sentence, review.language)),
        ...mentionsOf(review, tags.slice(first, next), grouper),
        clauses: review.foreign ? undefined : packClauses(clauses.slice(firstClause, nextClause), first),
        analyzer,
      });
    });
  });
}

/** Imported on demand, so that neither analyzer pays for the other's libraries. */
async function loadTagger({ classic, trained }: ResolvedOptions): Promise<Tagger> {
  if (!classic) return withOtherLanguages(await (await import('../neural/tagger.ts')).loadNeuralTagger());
  const [{ classicTagger }, { readModel }] = await Promise.all([
    import('../classic/tagger.ts'),
    import('../trained-model.ts'),
  ]);
  return classicTagger((trained ?? (await readModel(shippedPath('classic')))).classic, classic);
}

function spanOf(
  { field, from, to, language = 'en' }: Sentence,
  ofReview?: string,
): Analysis['sentences'][number] {
  return language === ofReview ? { field, from, to } : { field, from, to, language };
}

function mentionsOf(
  review: SplitReview,
  tags: Tag[][],
  grouper: Grouper,
): Pick<Analysis, 'mentions' | 'unnamed'> {
  const group = grouper.forReview(review);
  const mentions: Mention[] = [];
  const unnamed: Finding[] = [];
  for (const [sentence, { field, from: start, text }] of review.sentences.entries()) {
    for (const { from, to, kind, implies, english, polarity, confidence } of tags[sentence]) {
      const term = textOf(review, { field, from: start + from, to: start + to });
      const means = implies ?? english;
      const finding: Finding = {
        term,
        kind,
        field,
        from: start + from,
        to: start + to,
        polarity,
        confidence,
        sentence,
        means,
      };
      const mayBeOwnName = !review.productName && kind === 'aspect' && isWrittenAsName(text, from, to);
      const grouped = groupFinding(group, finding, mayBeOwnName);
      if (grouped) mentions.push(mentionOf(finding, grouped));
      else unnamed.push(finding);
    }
  }
  // A copy has no spare room, and these lists stay in memory for as long as their review.
  return { mentions: mentions.slice(), unnamed: unnamed.length > 0 ? unnamed.slice() : undefined };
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
