import { type Command, Option } from 'commander';
import { DIGEST_PERIODS, DigestRequest } from '../../messages/digest.ts';
import { describeIssues, UsageError } from '../../messages/errors.ts';
import { type LookupOptions, openLookups, productIdsOf, withLookupOptions } from '../lookups.ts';
import { withExamples } from '../options.ts';
import { renderDigest } from '../render/digest.ts';
import { print, printJsonLines, warn } from '../terminal.ts';

export function define(command: Command): void {
  command
    .addOption(
      new Option('--period <length>', 'what a digest covers').choices(DIGEST_PERIODS).default('week'),
    )
    .option('--on <day>', 'any day of the period (default: the last whole one that has reviews)');
  withExamples(
    withLookupOptions(command),
    'digest reviews.csv > digest.md',
    'digest --url http://127.0.0.1:7420 --product kettle-2 --period day --on 2026-03-09',
  ).action(printDigests);
}

async function printDigests(files: string[], options: LookupOptions): Promise<void> {
  const { data: request, error } = DigestRequest.safeParse(options);
  if (!request) throw new UsageError(describeIssues(error));
  const lookups = await openLookups(files, options);
  let printed = 0;
  for (const productId of await productIdsOf(lookups, options)) {
    const digest = await lookups.digest(productId, request);
    if (digest.reviews === 0) continue;
    printed++;
    await (options.json ? printJsonLines([digest]) : print(`${renderDigest(digest)}\n`));
  }
  if (printed > 0) return;
  warn(
    request.on
      ? `No review is dated in that ${request.period}.`
      : `No review is dated in a ${request.period} that is over. Give --on for the current one.`,
  );
}
