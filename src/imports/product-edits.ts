import { HeldIndex } from '../intake/identity/held-index.ts';
import { Series } from '../intake/identity/series.ts';
import type { Forecast } from '../ledger/forecast.ts';
import { ConflictError, NotFoundError } from '../messages/errors.ts';
import type { ProductMerge, Submission } from '../messages/review.ts';
import { cards } from '../store/layout.ts';
import { heldIn } from './imports.ts';
import { forecastOf } from './pending.ts';
import type { Service } from './service.ts';

/** The message that renames a product. Its id stays. */
export async function renaming(
  service: Service,
  productId: string,
  productName: string,
): Promise<Submission[]> {
  const forecast = await forecastOf(service, [productId]);
  await requireReviews(forecast, productId);
  return [{ type: 'product-rename', productId, productName }];
}

/** The messages that merge a product into another, which keeps its name. Ids that both hold are judged as a file's are. */
export async function merging(
  service: Service,
  productId: string,
  into: string,
): Promise<[Submission, ProductMerge]> {
  if (productId === into) throw new ConflictError('A product cannot be merged into itself.');
  const forecast = await forecastOf(service, [productId, into]);
  await requireReviews(forecast, productId);
  await requireReviews(forecast, into);

  const index = new HeldIndex();
  for await (const page of heldIn(forecast, into)) for (const held of page) index.add(held);
  const series = new Series();
  for await (const page of heldIn(forecast, productId))
    for (const held of page) if (!('deleted' in held)) series.observe(held, index);

  const card = await cards.get((await service.storeOf(new Set([into]))).partitionOf(into), into);
  const named = index.reviews.find((review) => review.productName);
  const productName = (await forecast.name(into)) ?? card?.productName ?? named?.productName ?? into;
  return [
    { type: 'product-rename', productId: into, productName },
    { type: 'product-merge', productId, into, keepApart: series.verdict === 'other' },
  ];
}

async function requireReviews(forecast: Forecast, productId: string): Promise<void> {
  const destination = await forecast.destination(productId);
  if (destination !== productId)
    throw new ConflictError(`"${productId}" has been merged into "${destination}".`);
  for await (const page of forecast.held(productId)) if (page.some(({ review }) => review)) return;
  throw new NotFoundError(`There are no reviews of the product "${productId}".`);
}
