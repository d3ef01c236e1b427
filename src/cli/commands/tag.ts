import type { Command } from 'commander';
import { concatMap, lastValueFrom, map, pipe } from 'rxjs';
import { loadInterpretation } from '../../interpret/alone.ts';
import type { Analyzer } from '../../language/analyzer.ts';
import { languageName } from '../../messages/languages.ts';
import type { Opinions } from '../../messages/opinions.ts';
import { isReview, type Submission } from '../../messages/review.ts';
import { analyzeApart, opinionsOf } from '../../pipeline/analyze.ts';
import { type PoolOptions, withAnalyzer } from '../../pipeline/analyzer-pool.ts';
import { mapInOrder } from '../../pipeline/map-in-order.ts';
import { paced } from '../../pipeline/paced.ts';
import type { TaxonomyOption } from '../../pipeline/settings.ts';
import { type InputOptions, readInput, withInputOptions } from '../input.ts';
import { jsonOption, withAnalyzerOptions, withExamples } from '../options.ts';
import { POLARITY_SIGNS } from '../render/quotation.ts';
import { colors, plain, printJsonLines, warn, write } from '../terminal.ts';

type Options = InputOptions & PoolOptions & TaxonomyOption & { json?: boolean };

export function define(command: Command): void {
  command.argument('<file...>', 'review files, or - for standard input').addOption(jsonOption());
  withExamples(
    withAnalyzerOptions(withInputOptions(command)),
    'tag reviews.csv',
    'tag reviews.csv --json | aspectrank rank - --method frequency',
  ).action(tag);
}

async function tag(files: string[], options: Options): Promise<void> {
  const interpret = await loadInterpretation(options.taxonomy);
  return withAnalyzer(options, async (analyzer) => {
    const stages = pipe(
      mapInOrder((submissions: Submission[]) => linesOf(submissions, analyzer)),
      map((lines) => lines.map((line) => (line.type === 'opinions' ? interpret(line) : line))),
      concatMap((lines) =>
        options.json
          ? printJsonLines(lines)
          : write(lines.map((line) => (line.type === 'opinions' ? render(line) : '')).join('')),
      ),
    );
    await lastValueFrom(paced(readInput(files, options, 'printed'), stages, analyzer.batchesInFlight));
  });
}

/** A deletion passes through, so that `rank` sees it. */
async function linesOf(submissions: Submission[], analyzer: Analyzer) {
  const outcomes = await analyzeApart(analyzer, submissions.filter(isReview));
  let next = 0;
  return submissions.flatMap((each): (Opinions | Submission)[] => {
    if (!isReview(each)) return [each];
    const outcome = outcomes[next++];
    if (typeof outcome !== 'string') return [opinionsOf(each, outcome)];
    warn(`${each.productId} ${each.id}: ${outcome}`);
    return [];
  });
}

function render({ productId, id, verdict, language, foreign, mentions }: Opinions): string {
  const facts = [foreign ? 'not read' : verdict, language && language !== 'en' && languageName(language)];
  const lines = mentions.map(({ aspect, term, kind, polarity }) => {
    const words = term.toLowerCase() === aspect ? '' : ` “${plain(term)}”`;
    return `  ${POLARITY_SIGNS[polarity]} ${plain(aspect)}${colors.dim(kind === 'aspect' ? words : `${words} (${kind})`)}\n`;
  });
  return `${colors.bold(plain(`${productId} ${id}`))}  ${facts.filter(Boolean).join(', ')}\n${lines.join('')}`;
}
