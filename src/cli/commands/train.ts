import type { Command } from 'commander';
import { writeModel } from '../../language/trained-model.ts';
import { Trainer } from '../../language/trainer.ts';
import { isReview } from '../../messages/review.ts';
import { count } from '../../messages/wording.ts';
import { type InputOptions, readInput, withInputOptions } from '../input.ts';
import { jsonOption, withExamples } from '../options.ts';
import { plain, print, printJsonLines } from '../terminal.ts';

type Options = InputOptions & { out: string; json?: boolean };

const ASPECTS_SHOWN = 20;

export function define(command: Command): void {
  command
    .argument('<file...>', 'review files with pros and cons, or with ratings, or - for standard input')
    .requiredOption('--out <dir>', 'where to write the model')
    .addOption(jsonOption());
  withExamples(
    withInputOptions(command),
    'train reviews.csv --out my-model',
    'analyze reviews.csv --model my-model',
  ).action(train);
}

async function train(files: string[], options: Options): Promise<void> {
  const trainer = new Trainer();
  for await (const submissions of readInput(files, options)) {
    for (const review of submissions.filter(isReview)) await trainer.add(review);
  }
  const model = trainer.fit();
  await writeModel(options.out, model);

  const { pros, cons } = trainer.sentences;
  const aspects = trainer.leadingAspects().slice(0, ASPECTS_SHOWN);
  const groups = model.groups.map(([aspect, terms]) => ({ aspect, terms }));
  if (options.json)
    return printJsonLines([{ type: 'model', folder: options.out, pros, cons, aspects, groups }]);
  const joined = groups.map(({ aspect, terms }) => `${terms.join(' and ')} into ${aspect}`);
  const lines = [
    `Learned from ${count(pros)} sentences of pros and ${count(cons)} of cons.`,
    `Leading aspects: ${aspects.join(', ')}.`,
    ...(joined.length > 0
      ? [`Merged ${joined.join('; ')}. To undo one, list it under split in a --taxonomy file.`]
      : []),
    `Use it with --model ${options.out}`,
  ];
  await print(lines.map(plain).join('\n'));
}
