import { Badge, Button, Group, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { Columns2, Merge, PackageSearch } from 'lucide-react';
import type { ComponentType } from 'react';
import { needsAttention } from '../../messages/describe-alert.ts';
import { addressOf, bothSides, useAddress } from '../address.ts';
import { FilterBar } from '../components/filter.tsx';
import { Loaded } from '../components/loaded.tsx';
import { Notice } from '../components/notice.tsx';
import { ProductMenu } from '../components/product-menu.tsx';
import { isRefusal } from '../data/backend.ts';
import { report } from '../data/report.ts';
import { useAlerts, useProductName, useRead } from '../data/use-read.ts';
import { capitalized, nameOf } from '../format.ts';
import { Alerts } from './alerts.tsx';
import { Ask } from './ask.tsx';
import { Aspect } from './aspect.tsx';
import { Definitions } from './definitions.tsx';
import { Overview } from './overview.tsx';
import type { ProductProps } from './product-props.ts';
import { Reviews } from './reviews.tsx';
import { ThemeView } from './theme.tsx';
import { Trends } from './trends.tsx';

export const PRODUCT_VIEWS = new Map<string, ComponentType<ProductProps>>([
  ['overview', Overview],
  ['theme', ThemeView],
  ['definitions', Definitions],
  ['aspect', Aspect],
  ['trends', Trends],
  ['alerts', Alerts],
  ['reviews', Reviews],
  ['ask', Ask],
]);

const TABS = ['overview', 'trends', 'alerts', ...(report ? [] : ['reviews', 'ask'])];

export function Product({ productId, view }: { productId: string; view: string }) {
  const { filter } = useAddress();
  const read = useRead('ranking', { productId });
  const alerts = useAlerts(productId, filter);
  const open = alerts.filter(needsAttention).length;
  const View = PRODUCT_VIEWS.get(view) ?? Overview;
  useDocumentTitle(
    `${open ? `(${open}) ` : ''}${nameOf(read.data ?? { productId })} · ${capitalized(view)} · aspectrank`,
  );

  if (isRefusal(read.error, 404)) {
    const into = read.error.body.error?.mergedInto;
    if (into) return <Merged productId={productId} into={into} />;
    return (
      <Notice
        icon={PackageSearch}
        title={`There are no reviews of “${productId}”`}
        about={
          !report &&
          'It was deleted, or its reviews are still on their way. It appears here when they arrive.'
        }
      >
        <Button component="a" href={addressOf('')} variant="default">
          See all products
        </Button>
      </Notice>
    );
  }
  return (
    <Loaded read={read} height={480}>
      {(ranking) => (
        <Stack>
          <div>
            <Group justify="space-between" align="flex-end" gap="xs" wrap="nowrap">
              <div>
                <Text size="xs" c="dimmed">
                  <a className="link" href={addressOf('')}>
                    Products
                  </a>
                  {ranking.category && ` / ${ranking.category}`}
                </Text>
                <Title size="h2" fz={{ base: 22, sm: 26 }}>
                  {nameOf(ranking)}
                </Title>
              </div>
              {!report && (
                <Group gap="xs" wrap="nowrap">
                  <Button
                    component="a"
                    href={addressOf('compare', bothSides({ productId, ...filter }, filter))}
                    variant="default"
                    size="xs"
                    flex="none"
                    leftSection={<Columns2 size={14} />}
                  >
                    Compare
                  </Button>
                  <ProductMenu ranking={ranking} />
                </Group>
              )}
            </Group>
            <nav className="tabs" aria-label="Views of this product">
              {TABS.map((tab) => (
                <a
                  key={tab}
                  href={addressOf(tab, { product: productId, ...filter })}
                  aria-current={tab === (TABS.includes(view) ? view : 'overview')}
                >
                  {capitalized(tab)}
                  {tab === 'alerts' && open > 0 && (
                    <Badge color="red" size="sm">
                      {open}
                    </Badge>
                  )}
                </a>
              ))}
            </nav>
          </div>
          {view !== 'definitions' && <FilterBar ranking={ranking} />}
          <View ranking={ranking} alerts={alerts} />
        </Stack>
      )}
    </Loaded>
  );
}

function Merged({ productId, into }: { productId: string; into: string }) {
  const name = useProductName(into);
  return (
    <Notice icon={Merge} title={`“${productId}” has been merged into “${name}”`}>
      <Button component="a" href={addressOf('overview', { product: into })} variant="default">
        See its reviews there
      </Button>
    </Notice>
  );
}
