import type { StampedOpinions } from '../messages/change.ts';

/**
 * A copy for keeping in memory. V8 turns an object that gains twenty fields one by one into a hash table, which is
 * four times the size and slower to read. So this starts with every field, and those that are absent stay undefined.
 */
export function inOneShape<Given extends object>(review: Given): Given {
  const blank: Record<keyof StampedOpinions | 'time' | 'stances' | 'annotated', undefined> = {
    type: undefined,
    productId: undefined,
    id: undefined,
    productName: undefined,
    category: undefined,
    source: undefined,
    rating: undefined,
    ratingScale: undefined,
    title: undefined,
    text: undefined,
    pros: undefined,
    cons: undefined,
    version: undefined,
    language: undefined,
    languageGiven: undefined,
    createdAt: undefined,
    updatedAt: undefined,
    attributes: undefined,
    importId: undefined,
    verdict: undefined,
    foreign: undefined,
    sentences: undefined,
    mentions: undefined,
    unnamed: undefined,
    clauses: undefined,
    analyzer: undefined,
    stamp: undefined,
    merged: undefined,
    time: undefined,
    stances: undefined,
    annotated: undefined,
  };
  return Object.assign(blank as object, review);
}
