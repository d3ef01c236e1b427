import { Button, Code, Group, Kbd, Paper, Stack, Text, TextInput, Title } from '@mantine/core';
import { useDocumentTitle, useHotkeys } from '@mantine/hooks';
import { Inbox, Search, SearchX } from 'lucide-react';
import { useRef } from 'react';
import type { ProductCard } from '../../messages/api.ts';
import { needsAttention } from '../../messages/describe-alert.ts';
import { addressOf, useAddress, useTyped } from '../address.ts';
import { AlertCard } from '../components/alert-card.tsx';
import { Loaded } from '../components/loaded.tsx';
import { Notice } from '../components/notice.tsx';
import { Pager, usePaging } from '../components/pager.tsx';
import { ProductTable } from '../components/product-table.tsx';
import { FailingSources, Sources } from '../components/sources.tsx';
import { report } from '../data/report.ts';
import { useAlerts, useRead } from '../data/use-read.ts';
import { nameOf, number } from '../format.ts';

const PAGE = 25;
const ALERTED_SHOWN = 3;

export function Products() {
  const { params, replace } = useAddress();
  const [typed, setTyped] = useTyped(params.q ?? '', (q) => replace({ q, page: undefined }));
  const read = useRead('products', { q: params.q, ...usePaging(PAGE) });
  const search = useRef<HTMLInputElement>(null);
  useHotkeys([['/', () => search.current?.focus()]]);
  useDocumentTitle('Products · aspectrank');
  return (
    <Stack>
      <Group justify="space-between" align="flex-end">
        <div>
          <Title size="h2">Products</Title>
          <Text size="sm" c="dimmed">
            {report && report.products.length < report.totalProducts
              ? `This report holds ${report.products.length} of ${number(report.totalProducts)} products.`
              : 'Open alerts first, then the most reviewed.'}
          </Text>
        </div>
        <TextInput
          ref={search}
          role="searchbox"
          aria-label="Search products"
          placeholder="Search products"
          w={{ base: '100%', xs: 300 }}
          leftSection={<Search size={16} />}
          rightSection={
            <Kbd size="xs" visibleFrom="sm">
              /
            </Kbd>
          }
          value={typed}
          onChange={(event) => setTyped(event.currentTarget.value)}
        />
      </Group>
      <FailingSources />
      {!params.q &&
        read.data?.items
          .slice(0, ALERTED_SHOWN)
          .map((card) => card.openAlerts > 0 && <LatestAlert key={card.productId} card={card} />)}
      <Paper p={{ base: 'xs', sm: 'md' }}>
        <Loaded read={read} height={280}>
          {(page) => (
            <>
              {page.total > 0 ? <ProductTable cards={page.items} /> : <NoProducts search={params.q} />}
              <Pager page={page} limit={PAGE} />
            </>
          )}
        </Loaded>
      </Paper>
      <Sources />
    </Stack>
  );
}

function LatestAlert({ card }: { card: ProductCard }) {
  const alert = useAlerts(card.productId).find(needsAttention);
  return alert && <AlertCard alert={alert} productName={nameOf(card)} />;
}

function NoProducts({ search }: { search?: string }) {
  if (search) return <Notice icon={SearchX} title={`No product matches “${search}”`} />;
  if (report) return <Notice icon={Inbox} title="This report has no products" />;
  const about = (
    <>
      Drop a review export anywhere on this page, or send one with <Code>aspectrank feed</Code>.
    </>
  );
  return (
    <Notice icon={Inbox} title="No reviews yet" about={about}>
      <Button component="a" href={addressOf('import')}>
        Import a file
      </Button>
    </Notice>
  );
}
