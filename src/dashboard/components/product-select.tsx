import { Select } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useState } from 'react';
import type { ProductCard } from '../../messages/api.ts';
import { productSearch } from '../../messages/search.ts';
import { type Params, queryString } from '../address.ts';
import { useProductName, useRead } from '../data/use-read.ts';
import { nameOf } from '../format.ts';

const SUGGESTED = 30;

interface ProductSelectProps {
  chosen: Params;
  onChange(chosen: Params): void;
  /** Offers only single products, and not this one. */
  besides?: string;
}

/** Chooses a product, or a whole category, by searching on the server. */
export function ProductSelect({ chosen, onChange, besides }: ProductSelectProps) {
  const { productId, category } = chosen;
  const [typed, setTyped] = useState('');
  const [q] = useDebouncedValue(typed, 200);
  const found = useRead('products', { q, limit: SUGGESTED }).data?.items ?? [];
  // The last search's products stay until the next comes, and one that no longer matches must not be offered.
  const cards = found.filter(productSearch(typed));
  const labelOf = (card: ProductCard) =>
    cards.some((other) => other !== card && nameOf(other) === nameOf(card))
      ? `${nameOf(card)} (${card.productId})`
      : nameOf(card);
  const chosenName = useProductName(productId);

  const options = new Map<string, string>();
  const offer = (fields: Params, label: string) => options.set(queryString(fields), label);
  for (const card of cards)
    if (card.productId !== besides) offer({ productId: card.productId }, labelOf(card));
  for (const name of [...cards.map((card) => card.category), category]) {
    if (name && !besides) offer({ category: name }, `Category: ${name}`);
  }
  if (chosenName && !options.has(queryString({ productId }))) offer({ productId }, chosenName);

  return (
    <Select
      flex={1}
      aria-label="Product"
      placeholder="Choose a product"
      nothingFoundMessage="No product matches"
      searchable
      allowDeselect={false}
      data={[...options].map(([value, label]) => ({ value, label }))}
      filter={({ options }) => options}
      value={queryString(productId ? { productId } : { category }) || null}
      onFocus={(event) => event.currentTarget.select()}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onDropdownClose={() => setTyped('')}
      onChange={(value) =>
        onChange({
          productId: undefined,
          category: undefined,
          ...Object.fromEntries(new URLSearchParams(value ?? '')),
        })
      }
    />
  );
}
