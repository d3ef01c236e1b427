import { Select } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useState } from 'react';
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
  const cards = useRead('products', { q, limit: SUGGESTED }).data?.items ?? [];
  const chosenName = useProductName(productId);

  const options = new Map<string, string>();
  const offer = (fields: Params, label: string) => options.set(queryString(fields), label);
  for (const card of cards)
    if (card.productId !== besides) offer({ productId: card.productId }, nameOf(card));
  for (const name of [...cards.map((card) => card.category), category]) {
    if (name && !besides) offer({ category: name }, `Category: ${name}`);
  }
  if (chosenName) offer({ productId }, chosenName);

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
