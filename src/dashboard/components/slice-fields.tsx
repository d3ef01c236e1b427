import { Button, Select, SimpleGrid, TextInput } from '@mantine/core';
import { X } from 'lucide-react';
import type { Facets } from '../../messages/api.ts';
import { languageName } from '../../messages/languages.ts';
import { type Changes, type Params, sliceOf, useAddress, useTyped } from '../address.ts';
import { useRead } from '../data/use-read.ts';
import { dayOf, describeSlice, number } from '../format.ts';

interface SliceFieldsProps {
  slice: Params;
  productId?: string;
  onChange(changes: Changes): void;
}

export function SliceFields({ productId, slice, onChange }: SliceFieldsProps) {
  const facets = useRead('facets', productId ? { productId } : undefined).data;
  const date = (name: 'from' | 'to', label: string) => (
    <DayInput label={label} day={dayOf(slice[name] ?? '')} onChange={(day) => onChange({ [name]: day })} />
  );
  const choice = (
    name: 'source' | 'version' | 'where',
    label: string,
    choices: (Facets['sources'][number] & { value?: string })[] = [],
  ) => (
    <Select
      size="xs"
      label={label}
      placeholder="All"
      data={choices.map(({ name, reviews, value = name }) => ({
        value,
        label: `${name} (${number(reviews)})`,
      }))}
      value={slice[name] ?? null}
      onChange={(value) => onChange({ [name]: value })}
      disabled={choices.length === 0}
      comboboxProps={{ withinPortal: false }}
      limit={200}
      searchable
      clearable
    />
  );
  const languages = facets?.languages.map(({ name, reviews }) => ({
    name: languageName(name),
    value: `language=${name}`,
    reviews,
  }));
  return (
    <SimpleGrid cols={2} spacing="xs">
      {date('from', 'From')}
      {date('to', 'To')}
      {choice('source', 'Source', facets?.sources)}
      {choice('version', 'Version', facets?.versions)}
      {choice('where', 'Language', languages)}
    </SimpleGrid>
  );
}

function DayInput({ label, day, onChange }: { label: string; day: string; onChange(day: string): void }) {
  const [typed, setTyped] = useTyped(day, onChange);
  return (
    <TextInput
      type="date"
      size="xs"
      label={label}
      max="9999-12-31"
      value={typed}
      onChange={(event) => setTyped(event.currentTarget.value)}
    />
  );
}

/** Says how the address narrows the reviews, and undoes it. */
export function SliceChip() {
  const { params, go } = useAddress();
  const description = describeSlice(params);
  return description && <Chosen label={`Filter: ${description}`} onRemove={() => go(sliceOf({}))} />;
}

export function Chosen({ label, onRemove }: { label?: string; onRemove(): void }) {
  return (
    <Button
      variant="light"
      size="xs"
      w="fit-content"
      maw="100%"
      fw={500}
      rightSection={<X size={14} />}
      aria-label={`Remove ${label}`}
      onClick={onRemove}
    >
      {label}
    </Button>
  );
}
