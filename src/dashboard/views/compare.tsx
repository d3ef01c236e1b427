import { Group, Paper, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { Columns2 } from 'lucide-react';
import type { Slice } from '../../messages/comparison.ts';
import { compareVersions } from '../../messages/versions.ts';
import { whereOf } from '../../messages/where.ts';
import {
  addressOf,
  bothSides,
  type Changes,
  type Filter,
  filterIn,
  NO_FILTER,
  onSide,
  useAddress,
} from '../address.ts';
import { startOf } from '../charts/periods.ts';
import { Differences } from '../components/differences.tsx';
import { Loaded } from '../components/loaded.tsx';
import { Notice } from '../components/notice.tsx';
import { ProductSelect } from '../components/product-select.tsx';
import { type Side, SideMark } from '../components/sides.tsx';
import { SliceFields } from '../components/slice-fields.tsx';
import { Suggestion } from '../components/suggestion.tsx';
import { useComparison } from '../data/use-comparison.ts';
import { useRead } from '../data/use-read.ts';
import { capitalized, dayOf } from '../format.ts';

const ATTRIBUTES_SUGGESTED = 3;

function fieldsOf(side: Side, query: URLSearchParams) {
  const [productId, category] = ['productId', 'category'].map(
    (name) => query.get(`${side}.${name}`) || undefined,
  );
  return { productId, category, ...filterIn(query, `${side}.`) };
}

export function Compare() {
  const { query } = useAddress();
  const [a, b] = [fieldsOf('a', query), fieldsOf('b', query)];
  useDocumentTitle('Compare · aspectrank');
  return (
    <Stack>
      <div>
        <Title size="h2">Compare</Title>
        <Text size="sm" c="dimmed">
          Two products, periods, versions, sources, languages or attributes, side by side.
        </Text>
      </div>
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        <SidePicker side="a" fields={a} />
        <SidePicker side="b" fields={b} />
      </SimpleGrid>
      {a.productId && <Shortcuts key={a.productId} productId={a.productId} filter={filterIn(query, 'a.')} />}
      {[a, b].every(({ productId, category }) => productId || category) ? (
        <Result a={a} b={b} />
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

function Result({ a, b }: Record<Side, Slice>) {
  return (
    <Loaded read={useComparison(a, b)} height={400}>
      {(comparison) => <Differences comparison={comparison} />}
    </Loaded>
  );
}

function SidePicker({ side, fields }: { side: Side; fields: ReturnType<typeof fieldsOf> }) {
  const { go } = useAddress();
  const change = (changes: Changes) => go(onSide(side, changes));
  const { productId, category } = fields;
  // A filter that came along waits for the side's first product, but another product has other labels.
  const afresh = productId || category ? NO_FILTER : {};
  return (
    <Paper component="section" aria-label={`Side ${side.toUpperCase()}`} p={{ base: 'sm', sm: 'lg' }}>
      <Group gap="sm" mb="xs" wrap="nowrap">
        <SideMark side={side} />
        <ProductSelect
          chosen={{ productId, category }}
          onChange={(chosen) => change({ ...afresh, ...chosen })}
        />
      </Group>
      <SliceFields productId={productId} filter={fields} onChange={change} />
    </Paper>
  );
}

/** The comparisons that people make most, for the product and within the filter of side A. */
function Shortcuts({ productId, filter }: { productId: string; filter: Filter }) {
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
  const versions = facets.versions.map(({ name }) => name).sort(compareVersions);
  const [older, newer] = versions.slice(-2);
  if (newer)
    shortcuts.set(`Versions ${older} and ${newer}`, [
      { productId, version: older },
      { productId, version: newer },
    ]);
  for (const { name, values } of facets.attributes.slice(0, ATTRIBUTES_SUGGESTED)) {
    const others = filter.where.filter((condition) => !condition.startsWith(`${name}=`));
    const two = values.slice(0, 2).map((value) => value.name);
    const [a, b] = whereOf(name, two).map((condition) => ({ productId, where: [...others, condition] }));
    if (b) shortcuts.set(`${capitalized(name)}: ${two.join(' and ')}`, [a, b]);
  }
  if (category) shortcuts.set(`The rest of ${category}`, [{ productId }, { category }]);
  return (
    <Group gap="xs">
      {[...shortcuts].map(([label, [a, b]]) => (
        <Suggestion
          key={label}
          href={addressOf('compare', bothSides({ ...filter, ...a }, { ...filter, ...b }))}
          label={label}
        />
      ))}
    </Group>
  );
}
