import type { Resolved } from '../../src/interpret/resolved.ts';
import type { Analyzer } from '../../src/language/analyzer.ts';
import { DEFAULT_SCALE, type Review } from '../../src/messages/review.ts';
import { OpinionTable } from '../../src/ranking/opinion-table.ts';
import { rank } from '../../src/ranking/rank.ts';
import { AnswerIndex, type AnswerOptions, answer } from '../../src/summaries/answer.ts';
import { SummaryIndex } from '../../src/summaries/summarize.ts';
import { readLines, tagAll } from '../support/data.ts';

export interface Question {
  query: string;
  references: string[];
  /** Offsets count code points. */
  relevantSpans?: { reviewId: string; start: number; end: number }[];
}

export interface Product {
  id: string;
  category: string;
  reviews: Resolved[];
  references: string[];
  queries: Question[];
}

export async function readSet(file: string, analyzer: Analyzer): Promise<Product[]> {
  type Line = Omit<Product, 'reviews'> & { reviews: Pick<Review, 'id' | 'text' | 'rating'>[] };
  const products: Product[] = [];
  for (const line of readLines<Line>(file)) {
    const common = { productId: line.id, category: line.category, ratingScale: DEFAULT_SCALE };
    const reviews = line.reviews.map((review): Review => ({ type: 'review', ...common, ...review }));
    products.push({ ...line, queries: line.queries ?? [], reviews: await tagAll(analyzer, reviews) });
  }
  return products;
}

export function indexForSummary(reviews: readonly Resolved[]) {
  const [table, index] = [new OpinionTable(), new SummaryIndex()];
  for (const opinions of reviews) {
    table.add(opinions);
    index.add(opinions);
  }
  return { index, ranking: rank(table, { method: 'em' }).figures };
}

/** Searches a product's sentences, as a question on a topic does. */
export function searcherOf(reviews: readonly Resolved[]) {
  const index = new AnswerIndex();
  for (const opinions of reviews) index.add(opinions);
  const aspects = indexForSummary(reviews).ranking.aspects.map(({ id }) => id);
  return (query: string, options: AnswerOptions) => answer(index, query, { ...options, aspects });
}
