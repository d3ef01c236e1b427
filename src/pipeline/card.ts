import type { Alert } from '../messages/alert.ts';
import type { ProductCard } from '../messages/api.ts';
import { needsAttention } from '../messages/describe-alert.ts';
import type { Ranking } from '../messages/ranking.ts';
import { cards } from '../store/layout.ts';
import type { Write } from '../store/store.ts';

const LEADING_ASPECTS = 3;

/** A product's entry in the list of products. */
export function cardOf(ranking: Ranking, alerts: readonly Alert[]): ProductCard {
  const { productId, productName, category, version, reviews, meanRating, ratingScale, aspects } = ranking;
  return {
    productId,
    productName,
    category,
    version,
    reviews,
    meanRating,
    ratingScale,
    openAlerts: countOpen(alerts),
    leadingAspects: aspects.slice(0, LEADING_ASPECTS).map(({ id }) => id),
  };
}

export function countOpen(alerts: readonly Alert[]): number {
  return alerts.filter(needsAttention).length;
}

/** A product with no reviews leaves the list. */
export function cardWrite(card: ProductCard): Write {
  return card.reviews > 0 ? cards.put(card.productId, card) : cards.remove(card.productId);
}
