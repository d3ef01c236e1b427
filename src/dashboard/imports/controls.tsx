import { Autocomplete, Button, Fieldset, NativeSelect, SimpleGrid } from '@mantine/core';
import { useState } from 'react';
import { OPTION_LABELS } from '../../messages/import-basics.ts';
import type { ImportOptions, ImportReceipt, Reading } from '../../messages/imports.ts';
import { useRead } from '../data/use-read.ts';

const FIELDS = {
  text: 'Text',
  title: 'Title',
  rating: 'Rating',
  createdAt: 'Date',
  productId: 'Product id',
  id: 'Review id',
  productName: 'Product name',
  pros: 'Pros',
  cons: 'Cons',
  updatedAt: 'Date of last edit',
  source: 'Source',
  version: 'Version',
  category: 'Category',
  language: 'Language',
};
/** The others are offered once the file has them, or on request. */
const ALWAYS_OFFERED = 6;

const DATE_ORDERS = [
  { value: '', label: 'As the file suggests' },
  { value: 'dmy', label: 'Day first (31/01)' },
  { value: 'mdy', label: 'Month first (01/31)' },
  { value: 'ymd', label: 'Year first (26/01/31)' },
];
const SCALES = ['1-5', '0-5', '1-7', '1-10', '0-10', '0-100'];
const ENCODINGS = ['utf-8', 'windows-1252', 'windows-1251', 'utf-16le', 'shift_jis', 'gbk', 'euc-kr'];

interface ControlsProps {
  options: ImportOptions;
  reading: Reading;
  receipt?: ImportReceipt;
  onChange(options: ImportOptions): void;
}

/** Each control shows what was understood, until a person says otherwise. */
export function Controls({ options, reading, receipt, onChange }: ControlsProps) {
  const { fileProduct, sheets = [], columns } = reading;
  const held =
    useRead('products', fileProduct ? { q: options.product, limit: 20 } : undefined).data?.items ?? [];
  const scale = receipt?.sample.find(({ ratingScale }) => ratingScale)?.ratingScale;
  const typed = (name: 'product' | 'scale' | 'encoding') => ({
    label: OPTION_LABELS[name],
    value: options[name] ?? '',
    onChange: (value: string) => onChange({ ...options, [name]: value || undefined }),
  });
  return (
    <>
      <SimpleGrid cols={{ base: 2, sm: 4 }} spacing="sm">
        <Autocomplete
          {...typed('product')}
          description={fileProduct ? 'New, or one that you have' : 'To keep only one'}
          placeholder={fileProduct ? (receipt?.products[0] ?? fileProduct) : 'All in the file'}
          data={fileProduct ? held.map(({ productId }) => productId) : (receipt?.products ?? [])}
          limit={20}
          className="understood"
        />
        <Autocomplete
          {...typed('scale')}
          description="Lowest and highest"
          placeholder={scale && `${scale.min}-${scale.max}`}
          data={SCALES}
          filter={({ options }) => options}
          className="understood"
        />
        <NativeSelect
          label={OPTION_LABELS.dateOrder}
          description="How to read 03/04/26"
          data={DATE_ORDERS}
          value={options.dateOrder ?? reading.dateOrder ?? ''}
          onChange={(event) => onChange({ ...options, dateOrder: event.currentTarget.value || undefined })}
        />
        {sheets.length > 0 ? (
          <NativeSelect
            label={OPTION_LABELS.sheet}
            description="Of the workbook"
            data={reading.sheet ? sheets : ['', ...sheets]}
            value={options.sheet ?? reading.sheet ?? ''}
            onChange={(event) =>
              onChange({ ...options, map: [], sheet: event.currentTarget.value || undefined })
            }
          />
        ) : (
          <Autocomplete
            {...typed('encoding')}
            description="If letters look wrong"
            placeholder="utf-8"
            data={ENCODINGS}
            className="understood"
          />
        )}
      </SimpleGrid>
      {columns && (
        <Columns reading={reading} map={options.map} onChange={(map) => onChange({ ...options, map })} />
      )}
    </>
  );
}

function Columns({
  reading,
  map = [],
  onChange,
}: {
  reading: Reading;
  map?: string[];
  onChange(map: string[]): void;
}) {
  const [showsAll, setShowsAll] = useState(false);
  const given = new Map(map.map((pair) => [pair.split('=', 1)[0], pair.slice(pair.indexOf('=') + 1)]));
  const fields: Record<string, string | undefined> = { rating: reading.fields?.thumbs, ...reading.fields };
  const data = [{ value: '', label: 'None' }, ...new Set(reading.columns?.filter(Boolean))];
  const offered = Object.entries(FIELDS).filter(
    ([field], place) => showsAll || place < ALWAYS_OFFERED || given.has(field) || fields[field],
  );
  const choose = (field: string, column: string) => {
    // A column holds one field, so the field that was given it before lets go.
    const others = [...given].filter(
      ([other, taken]) => other !== field && (taken === '' || taken !== column),
    );
    onChange([...others, [field, column]].map((pair) => pair.join('=')));
  };
  return (
    <Fieldset legend={OPTION_LABELS.map} radius="md" miw={0}>
      <SimpleGrid cols={{ base: 2, sm: 3, md: 6 }} spacing="sm" verticalSpacing="xs">
        {offered.map(([field, label]) => (
          <NativeSelect
            key={field}
            label={label}
            size="xs"
            data={data}
            value={given.get(field) ?? fields[field] ?? ''}
            onChange={(event) => choose(field, event.currentTarget.value)}
          />
        ))}
        {!showsAll && (
          <Button variant="subtle" size="xs" mt="auto" onClick={() => setShowsAll(true)}>
            More fields
          </Button>
        )}
      </SimpleGrid>
    </Fieldset>
  );
}
