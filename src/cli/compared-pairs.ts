import type { Facets, ProductCard } from '../messages/api.ts';
import type { Slice } from '../messages/comparison.ts';
import { InputError, UsageError } from '../messages/errors.ts';
import { formatTime } from '../messages/incoming.ts';
import { compareNames } from '../messages/names.ts';
import { compareVersions, inVersions } from '../messages/versions.ts';
import { conditionsOf, LANGUAGE } from '../messages/where.ts';
import { inSlice } from '../ranking/slice.ts';
import type { Lookups } from './lookups.ts';

/** What a user asked `compare` for. */
export interface Choice {
  /** `product`, `period`, `source`, `version`, `category`, `language` or an attribute's name. */
  by: string;
  a?: string;
  b?: string;
  product?: string;
  window?: number;
  where?: Slice['where'];
}

type Pair = [Slice, Slice];

/** Refuses what makes no sense, before any file is analysed. */
export function checkChoice({ by, a, b, window, where }: Choice): void {
  inSlice({ where });
  if (conditionsOf(where).has(by)) {
    throw new UsageError(`Name the two sides with --a and --b. Leave out --where ${by}=.`);
  }
  if (by === LANGUAGE) for (const name of [a, b]) if (name !== undefined) inSlice(sideOf(by, name));
  if (by === 'category' && b !== undefined) {
    throw new UsageError("The second side is the product's own category. Leave out --b.");
  }
  if (by !== 'period' || (a === undefined && b === undefined)) return;
  if (a === undefined || b === undefined || window !== undefined) {
    throw new UsageError(
      'Give two periods as --a and --b, or else --window to compare the last two of that length.',
    );
  }
  for (const period of [a, b]) inSlice(periodOf(period));
}

/** The slices to compare. A side that the user did not name is the most reviewed one, or the latest version. */
export async function* pairsOf(lookups: Lookups, choice: Choice): AsyncIterable<Pair> {
  const { by, a, b, product, window } = choice;
  const cards = await lookups.products();
  cards.sort((x, y) => y.reviews - x.reviews || compareNames(x.productId, y.productId));
  const inWindow = async ({ productId }: ProductCard): Promise<Slice> => {
    if (window === undefined) return { productId };
    const { to } = await lookups.facets(productId);
    return { productId, ...(to && { from: formatTime(Date.parse(to) - window) }) };
  };

  if (by === 'product') {
    const ids = cards.map(({ productId }) => productId);
    const two = twoOf(ids, a ?? product, b)?.map((id) => cardOf(id, cards));
    if (two) yield [await inWindow(two[0]), await inWindow(two[1])];
    return;
  }
  const only = by === 'category' ? (a ?? product) : product;
  for (const card of only === undefined ? cards : [cardOf(only, cards)]) {
    const { productId, category } = card;
    if (by === 'period') {
      const periods = a && b ? [periodOf(a), periodOf(b)] : lastTwo(await lookups.facets(productId), window);
      if (periods) yield narrowed({ productId }, periods);
      continue;
    }
    const own = await inWindow(card);
    if (by === 'category') {
      if (category !== undefined) yield [own, { category, from: own.from }];
      continue;
    }
    const known = valuesOf(await lookups.facets(productId, { where: choice.where }), by).map(
      ({ name }) => name,
    );
    const sides = (by === 'version' ? twoVersions : twoOf)(known, a, b)?.map((name) => sideOf(by, name));
    if (sides) yield narrowed(own, sides);
  }
}

function valuesOf(facets: Facets, by: string): Facets['sources'] {
  if (by === 'source' || by === 'version' || by === LANGUAGE) return facets[`${by}s`];
  return facets.attributes.find(({ name }) => name === by)?.values ?? [];
}

function sideOf(by: string, name: string): Slice {
  return by === 'source' || by === 'version' ? { [by]: name } : { where: `${by}=${name}` };
}

function cardOf(id: string, cards: ProductCard[]): ProductCard {
  const card = cards.find(({ productId }) => productId === id);
  if (card) return card;
  const known = cards.slice(0, 5).map(({ productId }) => productId);
  throw new InputError(
    `there is no product ${JSON.stringify(id)}; the most reviewed are ${known.join(', ')}`,
  );
}

function narrowed(shared: Slice, [first, second]: Slice[]): Pair {
  return [
    { ...shared, ...first },
    { ...shared, ...second },
  ];
}

function twoOf(known: readonly string[], a?: string, b?: string): [string, string] | undefined {
  const first = a ?? known.find((name) => name !== b);
  const second = b ?? known.find((name) => name !== first);
  return first === undefined || second === undefined ? undefined : [first, second];
}

/** The second is the latest version outside the first, and the first is the one before the second. */
function twoVersions(known: readonly string[], a?: string, b?: string): [string, string] | undefined {
  const ordered = known.toSorted(compareVersions);
  const second = b ?? ordered.findLast((name) => a === undefined || !inVersions(a)(name));
  if (second === undefined) return undefined;
  const first = a ?? ordered[ordered.findIndex(inVersions(second)) - 1];
  return first === undefined ? undefined : [first, second];
}

/** FROM..TO, with either end left open, or one year, month or day. */
function periodOf(text: string): Slice {
  const [from, ...rest] = text.split('..');
  const to = rest.length > 0 ? rest.join('..') : from;
  return { from: from || undefined, to: to || undefined };
}

/** The last stretch of review time and the one before it. With no length, the two halves of all of it. */
function lastTwo({ from, to }: Facets, window?: number): Pair | undefined {
  if (from === undefined || to === undefined || from === to) return undefined;
  const last = Date.parse(to);
  const length = window ?? Math.ceil((last - Date.parse(from)) / 2);
  return [
    { from: formatTime(last - 2 * length), to: formatTime(last - length) },
    { from: formatTime(last - length + 1), to },
  ];
}
