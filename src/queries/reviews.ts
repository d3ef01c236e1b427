import { setImmediate } from 'node:timers/promises';
import { polarityOn, type Resolved } from '../interpret/resolved.ts';
import type { FoundReview, ReviewFilter } from '../messages/found-review.ts';
import { compareReviews, TEXT_FIELDS } from '../messages/review.ts';
import { textSearch } from '../messages/search.ts';
import type { Themes } from '../messages/themes.ts';
import { visitGradually } from '../store/gradually.ts';
import { Assigner } from '../themes/assign.ts';
import { EMPTY_CATALOGUE } from '../themes/theme-index.ts';
import { DAY_MS } from '../trends/calendar.ts';

const BATCH = 200;

/** The part of a filter that is about what a review itself says. */
export function says({ aspect, polarity, search }: ReviewFilter): (review: Resolved) => boolean {
  const holdsWords = search === undefined ? undefined : textSearch(search);
  return (review) => {
    if (aspect !== undefined && !review.stances.some((stance) => stance.aspect === aspect)) return false;
    if (polarity && polarity !== (aspect === undefined ? review.verdict : polarityOn(review, aspect)))
      return false;
    return holdsWords?.(TEXT_FIELDS.map((field) => review[field]).join('\n')) ?? true;
  };
}

/** Reviews with no date come last. It sorts a day at a time, so that other work can run in between. */
export async function newestFirst<Item>(
  items: readonly Item[],
  reviewOf: (item: Item) => Resolved,
): Promise<Item[]> {
  const timeOf = (item: Item) => reviewOf(item).time ?? Number.MIN_SAFE_INTEGER;
  const days = new Map<number, Item[]>();
  await visitGradually(items, (item) => {
    const day = Math.floor(timeOf(item) / DAY_MS);
    days.get(day)?.push(item) ?? days.set(day, [item]);
  });
  const sorted: Item[] = [];
  await visitGradually(
    [...days].sort(([a], [b]) => b - a),
    ([, own]) => {
      own.sort((a, b) => timeOf(b) - timeOf(a) || compareReviews(reviewOf(a), reviewOf(b)));
      for (const item of own) sorted.push(item);
    },
  );
  return sorted;
}

/** Gives a review its aspects, and those of the published themes that it is in. */
export function describer(published: Themes | undefined): (review: Resolved) => FoundReview {
  const assigner = new Assigner(published?.catalogue ?? EMPTY_CATALOGUE);
  const themes = published?.themes.map(({ id, name, kind }) => ({ id, name, kind })) ?? [];
  return (review) => {
    const own = new Set(assigner.assign(review).members.map(({ entry }) => entry.id));
    // Copying the fields by a list of their names would take a quarter of an export's time.
    const { productId, id, productName, category, source, rating, ratingScale, title, text, pros } = review;
    const { cons, version, language, createdAt, updatedAt, attributes, importId } = review;
    return {
      type: 'review' as const,
      productId,
      id,
      productName,
      category,
      source,
      rating,
      ratingScale,
      title,
      text,
      pros,
      cons,
      version,
      language,
      createdAt,
      updatedAt,
      attributes,
      importId,
      verdict: review.verdict,
      themes: themes.filter(({ id }) => own.has(id)),
      aspects: review.stances.map(({ aspect }) => ({ id: aspect, polarity: polarityOn(review, aspect) })),
    } satisfies Record<keyof FoundReview, unknown>;
  };
}

/** Describes reviews only as they are taken, and lets other work run in between. */
export async function* inBatches(
  reviews: readonly Resolved[],
  describe: (review: Resolved) => FoundReview,
): AsyncIterable<FoundReview[]> {
  for (let start = 0; start < reviews.length; start += BATCH) {
    yield reviews.slice(start, start + BATCH).map(describe);
    await setImmediate();
  }
}
