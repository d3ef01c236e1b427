// How nearly a product with no name or category gets the aspects that it would get with them: [--data DIR]
import { parseArgs } from 'node:util';
import { loadAnalyzer } from '../../src/language/analyzer.ts';
import type { Opinions } from '../../src/messages/opinions.ts';
import { DEFAULT_DATA, readReviewSet, tagAll } from '../support/data.ts';
import { interpreted } from '../support/interpreted.ts';
import { printTable } from '../support/table.ts';

const REVIEWS = 300;
const PRODUCTS = {
  'amazon-earphones': 'jbl-t110bt',
  'appstore-apps': 'deliveroo',
  'bestbuy-monitors': 'samsung-5044601',
  'edmunds-cars': 'gmc-acadia',
  'glassdoor-employers': 'nielsen',
  'skytrax-airlines': 'ryanair',
  'tripadvisor-hotels': 'hotel-218492',
};

const { values } = parseArgs({ options: { data: { type: 'string', default: DEFAULT_DATA } } });
const analyzer = await loadAnalyzer();

const aspectsOf = (reviews: Opinions[]) =>
  new Map(
    reviews.flatMap(({ id, mentions }) =>
      mentions.map(({ field, from, aspect, kind }) => [
        `${id} ${field} ${from}`,
        kind === 'general' ? '' : aspect,
      ]),
    ),
  );

const rows = [];
for (const [set, productId] of Object.entries(PRODUCTS)) {
  const named = readReviewSet(values.data, set)
    .filter((review) => review.productId === productId)
    .slice(0, REVIEWS);
  const bare = named.map(({ productName: _name, category: _category, source: _source, ...review }) => ({
    ...review,
    productId: 'p',
  }));
  const wanted = [...aspectsOf(interpreted(await tagAll(analyzer, named)))];
  const tagged = await tagAll(analyzer, bare);
  const differing = (found: Map<string, string>) =>
    wanted.filter(([place, aspect]) => (found.get(place) ?? '') !== aspect).length;
  rows.push([
    productId,
    wanted.length,
    differing(aspectsOf(tagged)),
    differing(aspectsOf(interpreted(tagged))),
  ]);
}
printTable(['', 'Mentions', 'Differ, by each review alone', 'Differ, by the whole product'], rows);
