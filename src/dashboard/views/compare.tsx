import { Group, Paper, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { Columns2 } from 'lucide-react';
import { addressOf, type Changes, type Params, sliceOf, useAddress } from '../address.ts';
import { startOf } from '../charts/periods.ts';
import { Differences } from '../components/differences.tsx';
import { Loaded } from '../components/loaded.tsx';
import { Notice } from '../components/notice.tsx';
import { ProductSelect } from '../components/product-select.tsx';
import { type Side, SideMark } from '../components/sides.tsx';
import { SliceFields } from '../components/slice-fields.tsx';
import { Suggestion } from '../components/suggestion.tsx';
import { useRead } from '../data/use-read.ts';
import { dayOf } from '../format.ts';

/** A side's fields stand in the address as they do in the API: a.productId, b.from. */
function fieldsOf(side: Side, params: Params): Params {
  const own = Object.entries(params).filter(([name]) => name.startsWith(`${side}.`));
  return Object.fromEntries(own.map(([name, value]) => [name.slice(2), value]));
}

function prefixed<Value>(side: Side, fields: Record<string, Value>): Record<string, Value> {
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [`${side}.${name}`, value]));
}

function bothSides<Value>(a: Record<string, Value>, b: Record<string, Value>) {
  return { ...prefixed('a', a), ...prefixed('b', b) };
}

export function Compare() {
  const { params } = useAddress();
  const [a, b] = [fieldsOf('a', params), fieldsOf('b', params)];
  useDocumentTitle('Compare · aspectrank');
  return (
    <Stack>
      <div>
        <Title size="h2">Compare</Title>
        <Text size="sm" c="dimmed">
          Two products, periods, versions, sources or languages, side by side.
        </Text>
      </div>
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        <SidePicker side="a" fields={a} />
        <SidePicker side="b" fields={b} />
      </SimpleGrid>
      {a.productId && <Shortcuts key={a.productId} productId={a.productId} />}
      {[a, b].every(({ productId, category }) => productId || category) ? (
        <Result request={bothSides(a, b)} />
      ) : (
        <Notice
          icon={Columns2}
          title="Choose both sides"
          about="To compare periods or versions, choose the same product twice."
        />
      )}
    </Stack>
  );
}

function Result({ request }: { request: Params }) {
  return (
    <Loaded read={useRead('comparison', request)} height={400}>
      {(comparison) => <Differences comparison={comparison} />}
    </Loaded>
  );
}

function SidePicker({ side, fields }: { side: Side; fields: Params }) {
  const { go } = useAddress();
  const change = (changes: Changes) => go(prefixed(side, changes));
  const { productId } = fields;
  return (
    <Paper component="section" aria-label={`Side ${side.toUpperCase()}`} p={{ base: 'sm', sm: 'lg' }}>
      <Group gap="sm" mb="xs" wrap="nowrap">
        <SideMark side={side} />
        <ProductSelect chosen={fields} onChange={(chosen) => change({ ...sliceOf({}), ...chosen })} />
      </Group>
      <SliceFields productId={productId} slice={fields} onChange={change} />
    </Paper>
  );
}

/** The comparisons that people make most, for the product on side A. */
function Shortcuts({ productId }: { productId: string }) {
  const facets = useRead('facets', { productId }).data;
  const category = useRead('ranking', { productId }).data?.category;
  if (!facets) return null;
  const shortcuts = new Map<string, [Changes, Changes]>();
  const { from, to } = facets;
  for (const length of [7, 30, 365]) {
    if (!from || !to || startOf('day', to, -length) < dayOf(from)) break;
    const stretch = (back: number) => ({
      productId,
      from: startOf('day', to, 1 - back - length),
      to: startOf('day', to, -back),
    });
    shortcuts.set(`Last ${length} days and the ${length} before`, [stretch(length), stretch(0)]);
  }
  const versions = facets.versions
    .map(({ name }) => name)
    .sort(new Intl.Collator('en', { numeric: true }).compare);
  const [older, newer] = versions.slice(-2);
  if (newer)
    shortcuts.set(`Versions ${older} and ${newer}`, [
      { productId, version: older },
      { productId, version: newer },
    ]);
  if (category) shortcuts.set(`The rest of ${category}`, [{ productId }, { category }]);
  return (
    <Group gap="xs">
      {[...shortcuts].map(([label, [a, b]]) => (
        <Suggestion key={label} href={addressOf('compare', bothSides(a, b))} label={label} />
      ))}
    </Group>
  );
}
