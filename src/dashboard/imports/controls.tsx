import { Autocomplete, NativeSelect, SimpleGrid } from '@mantine/core';
import { OPTION_LABELS } from '../../messages/import-basics.ts';
import type { ImportOptions, ImportReceipt, Reading } from '../../messages/imports.ts';
import { useRead } from '../data/use-read.ts';

const DATE_ORDERS = [
  { value: '', label: 'As in the file' },
  { value: 'dmy', label: 'Day first (dmy)' },
  { value: 'mdy', label: 'Month first (mdy)' },
  { value: 'ymd', label: 'Year first (ymd)' },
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
  const { fileProduct, sheets = [] } = reading;
  const held =
    useRead('products', fileProduct ? { q: options.product, limit: 20 } : undefined).data?.items ?? [];
  const scale = receipt?.sample.find(({ ratingScale }) => ratingScale)?.ratingScale;
  const typed = (name: 'product' | 'scale' | 'encoding') => ({
    label: OPTION_LABELS[name],
    value: options[name] ?? '',
    onChange: (value: string) => onChange({ ...options, [name]: value || undefined }),
  });
  return (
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
  );
}
