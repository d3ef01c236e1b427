import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { Alert, AlertMark } from '../../src/messages/alert.ts';
import { Change } from '../../src/messages/change.ts';
import { DeadLetter } from '../../src/messages/dead-letter.ts';
import { ImportEntry } from '../../src/messages/imports.ts';
import { IncomingReview } from '../../src/messages/incoming.ts';
import { Ranking } from '../../src/messages/ranking.ts';
import { ProductDeletion } from '../../src/messages/review.ts';
import { Summary } from '../../src/messages/summary.ts';
import { AnalyzerStart, TaxonomyEdit } from '../../src/messages/taxonomy.ts';
import { Themes } from '../../src/messages/themes.ts';
import { Trend } from '../../src/messages/trend.ts';
import { TOPICS } from '../../src/runtime/distributed/topics.ts';

const SCHEMAS = {
  reviews: z.union([IncomingReview, ProductDeletion]),
  opinions: Change,
  rankings: Ranking,
  themes: Themes,
  summaries: Summary,
  trends: Trend,
  alerts: Alert,
  state: z.unknown().describe('A row of one of the stored tables. Its form may change in any release'),
  taxonomy: TaxonomyEdit.or(AnalyzerStart).or(AlertMark),
  imports: ImportEntry,
  'dead-letters': DeadLetter,
};

// After a change to a message, `npx vitest run test/distributed/topics --update` writes the files again.
test.for(TOPICS)("the JSON Schema of %s is that of the code's messages", async (topic) => {
  const { name, schema } = JSON.parse(readFileSync(`topics/${topic}.json`, 'utf8'));
  // As input, so that a reader's copy of the schema still passes when a later release adds a field.
  const generated = { title: name, ...z.toJSONSchema(SCHEMAS[topic], { io: 'input' }) };
  expect(name).toBe(`aspectrank.${topic}`);
  await expect(`${JSON.stringify(generated, null, 2)}\n`).toMatchFileSnapshot(`../../topics/${schema}`);
});

test('the folder declares no topic that the code does not use', () => {
  const declared = readdirSync('topics').filter((file) => file.endsWith('.json'));
  expect(declared.sort()).toEqual(TOPICS.map((topic) => `${topic}.json`).sort());
});
