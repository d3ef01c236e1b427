/** The long run: every failure of the test suite on real reviews, with 50 kills. It exits with 1 if any does harm. */
import { join } from 'node:path';
import { startVitest } from 'vitest/node';
import { scratchFolder, writeLines } from '../support/data.ts';
import { printTable } from '../support/table.ts';
import { sampleOf, scaled } from './inputs.ts';

// Neighbours in a large sample share their product, so that this one has products of some size.
const reviews = sampleOf(scaled(100_000)).filter((_, index) => index % 2000 < 100);
const env = {
  ASPECTRANK_TEST_REVIEWS: writeLines(join(scratchFolder(), 'reviews.jsonl'), reviews),
  ASPECTRANK_TEST_KILLS: String(scaled(50)),
};
const vitest = await startVitest('test', ['test/distributed/failures'], {
  env,
  watch: false,
  reporters: [{}],
});

const tests = vitest.state.getTestModules().flatMap((module) => [...module.children.allTests()]);
printTable(
  [`Failure, on ${reviews.length} real reviews, with ${env.ASPECTRANK_TEST_KILLS} kills`, 'Result'],
  tests.map((test) => [test.name, test.result().state]),
);
for (const test of tests)
  for (const error of test.result().errors ?? []) console.error(test.name, error.stack);
