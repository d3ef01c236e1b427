import { MultiSelect, Select, SimpleGrid, TextInput } from '@mantine/core';
import { useDidUpdate } from '@mantine/hooks';
import { useState } from 'react';
import type { Facets } from '../../messages/api.ts';
import { languageName } from '../../messages/languages.ts';
import { conditionsOf, LANGUAGE, whereOf } from '../../messages/where.ts';
import type { Changes, Filter } from '../address.ts';
import { useRead } from '../data/use-read.ts';
import { capitalized, dayOf, number } from '../format.ts';

type Counted = Facets['sources'];

interface SliceFieldsProps {
  filter: Filter;
  productId?: string;
  onChange(changes: Changes): void;
}

const LIST = {
  size: 'xs',
  comboboxProps: { withinPortal: false },
  searchable: true,
  clearable: true,
} as const;

/** A value that an address names is offered even if no review has it, so that it can be seen and removed. */
function optionsOf(values: Counted, chosen: string[], nameOf = (value: string) => value) {
  const counts = new Map(values.map(({ name, reviews }) => [name, ` (${number(reviews)})`]));
  return [...new Set([...counts.keys(), ...chosen])].map((value) => ({
    value,
    label: nameOf(value) + (counts.get(value) ?? ''),
  }));
}

/** The dates, and each label that some of the product's reviews have. */
export function SliceFields({ productId, filter, onChange }: SliceFieldsProps) {
  const facets = useRead('facets', productId ? { productId } : undefined).data;
  const conditions = conditionsOf(filter.where);
  const labels = new Map<string, Counted>([
    [LANGUAGE, facets?.languages ?? []],
    ...(facets?.attributes ?? []).map(({ name, values }) => [name, values] as const),
  ]);

  const oneOf = (name: 'source' | 'version', values: Counted = []) => {
    const data = optionsOf(values, filter[name] ? [filter[name]] : []);
    return (
      data.length > 0 && (
        <Select
          {...LIST}
          label={capitalized(name)}
          placeholder="All"
          data={data}
          value={filter[name] ?? null}
          onChange={(value) => onChange({ [name]: value })}
        />
      )
    );
  };
  const anyOf = (key: string) => {
    const chosen = conditions.get(key) ?? [];
    const data = optionsOf(labels.get(key) ?? [], chosen, key === LANGUAGE ? languageName : undefined);
    const choose = (values: string[]) =>
      onChange({ where: [...new Map(conditions).set(key, values)].flatMap((each) => whereOf(...each)) });
    return (
      data.length > 0 && (
        <MultiSelect
          {...LIST}
          key={key}
          styles={{ inputField: { minWidth: 16 } }}
          label={capitalized(key.replaceAll('_', ' '))}
          placeholder={chosen.length > 0 ? undefined : 'All'}
          data={data}
          value={chosen}
          onChange={choose}
        />
      )
    );
  };
  return (
    <SimpleGrid cols={2} spacing="xs">
      <Dates from={dayOf(filter.from ?? '')} to={dayOf(filter.to ?? '')} onChange={onChange} />
      {oneOf('source', facets?.sources)}
      {oneOf('version', facets?.versions)}
      {[...new Set([...labels.keys(), ...conditions.keys()])].map(anyOf)}
    </SimpleGrid>
  );
}

type Days = Record<'from' | 'to', string>;

/** A browser gives a year that is being typed as 0002, 0020 and 0202. */
const isWhole = (day: string) => !day.startsWith('0');
const isReversed = ({ from, to }: Days) => isWhole(to) && to !== '' && to < from;

/** The dates apply once both are whole and in order. */
function Dates({ from, to, onChange }: Days & { onChange(days: Days): void }) {
  const [typed, setTyped] = useState({ from, to });
  useDidUpdate(() => setTyped({ from, to }), [from, to]);
  const field = (name: keyof Days) => (
    <TextInput
      type="date"
      size="xs"
      label={capitalized(name)}
      max="9999-12-31"
      value={typed[name]}
      error={name === 'to' && isReversed(typed) && 'Before the first day'}
      onChange={({ currentTarget: { value, validity } }) => {
        const days = { ...typed, [name]: value };
        setTyped(days);
        if (!validity.badInput && isWhole(days.from) && isWhole(days.to) && !isReversed(days)) onChange(days);
      }}
    />
  );
  return (
    <>
      {field('from')}
      {field('to')}
    </>
  );
}
