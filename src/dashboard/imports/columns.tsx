import { Button, Fieldset, MultiSelect, NativeSelect, SimpleGrid } from '@mantine/core';
import { useState } from 'react';
import { ATTRIBUTES_LABEL, FIELD_LABELS, OPTION_LABELS } from '../../messages/import-basics.ts';
import type { Reading } from '../../messages/imports.ts';
import { MAX_ATTRIBUTE_NAME_LENGTH, MAX_ATTRIBUTES } from '../../messages/limits.ts';

/** The others are offered once the file has them, or on request. */
const ALWAYS_OFFERED = 6;

interface ColumnsProps {
  reading: Reading;
  /** Each is `field=column`. */
  map?: string[];
  onChange(map: string[]): void;
}

export function Columns({ reading, map = [], onChange }: ColumnsProps) {
  const [showsAll, setShowsAll] = useState(false);
  const given = new Map(map.map((pair) => [pair.split('=', 1)[0], pair.slice(pair.indexOf('=') + 1)]));
  const fields: Record<string, string | undefined> = { rating: reading.fields?.thumbs, ...reading.fields };
  const columns = [...new Set(reading.columns?.filter(Boolean))];
  const offered = Object.entries(FIELD_LABELS).filter(
    ([field], place) => showsAll || place < ALWAYS_OFFERED || given.has(field) || fields[field],
  );
  const choose = (field: string, column: string) => {
    // A column holds one field, so the field that was given it before lets go.
    const others = [...given].filter(
      ([other, taken]) => other !== field && (taken === '' || taken !== column),
    );
    const pairs = [...others, [field, column]].map((pair) => pair.join('='));
    onChange(pairs.filter((pair) => pair !== 'text+='));
  };

  const attributes = given.has('attributes')
    ? [...given].filter(([field]) => field.startsWith('attributes.'))
    : Object.entries(reading.attributes ?? {}).map(([name, column]) => [`attributes.${name}`, column]);
  const chooseAttributes = (chosen: string[]) => {
    const nameOf = (column: string) =>
      attributes.find(([, taken]) => taken === column)?.[0] ??
      `attributes.${column.toLowerCase().replace(/[=,]/g, ' ').slice(0, MAX_ATTRIBUTE_NAME_LENGTH)}`;
    const others = map.filter((pair) => !pair.startsWith('attributes'));
    onChange([...others, 'attributes=', ...chosen.map((column) => `${nameOf(column)}=${column}`)]);
  };
  return (
    <Fieldset legend={OPTION_LABELS.map} radius="md" miw={0} m={0} px="sm" pb="xs">
      <SimpleGrid cols={{ base: 2, sm: 3, md: 6 }} spacing="sm" verticalSpacing="xs">
        {offered.map(([field, label]) => (
          <NativeSelect
            key={field}
            label={label}
            size="xs"
            data={[{ value: '', label: 'None' }, ...columns]}
            value={given.get(field) ?? fields[field] ?? ''}
            onChange={(event) => choose(field, event.currentTarget.value)}
          />
        ))}
      </SimpleGrid>
      {(showsAll || attributes.length > 0) && (
        <MultiSelect
          label={ATTRIBUTES_LABEL}
          size="xs"
          mt="xs"
          data={columns}
          value={attributes.map(([, column]) => column)}
          maxValues={MAX_ATTRIBUTES}
          onChange={chooseAttributes}
        />
      )}
      {!showsAll && (
        <Button variant="subtle" size="compact-xs" mt="xs" onClick={() => setShowsAll(true)}>
          More fields
        </Button>
      )}
    </Fieldset>
  );
}
