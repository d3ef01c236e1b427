import { Anchor, Button, Group, SimpleGrid, Text } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import { isTrouble, UNEXPLAINED } from '../../messages/theme-basics.ts';
import { addressOf, useAddress } from '../address.ts';
import { Loaded } from '../components/loaded.tsx';
import { Panel } from '../components/panel.tsx';
import type { AspectLink } from '../components/ranking-table.tsx';
import { isRefusal, type ThemeList } from '../data/backend.ts';
import { report } from '../data/report.ts';
import { counted, percent } from '../format.ts';
import { DefineButton } from './define-button.tsx';
import { ThemeCounts } from './theme-counts.tsx';
import { useThemeLink } from './theme-name.tsx';
import { TroubleTable } from './trouble-table.tsx';

interface ThemePanelsProps {
  productId: string;
  read: UseQueryResult<ThemeList>;
  linkTo: AspectLink;
}

const OTHER_KINDS = [
  { kind: 'praise', title: 'Praise', about: 'What people like most often' },
  { kind: 'rival', title: 'Rivals', about: 'The other products that people name' },
];

/** The overview's themes: what to fix first, then praise and rivals. */
export function ThemePanels({ productId, read, linkTo }: ThemePanelsProps) {
  const { filter } = useAddress();
  const themes = read.data?.themes ?? [];
  const troubles = themes.filter(isTrouble);
  const order = troubles.some(({ cost }) => cost !== null)
    ? 'the most costly first'
    : 'the most frequent first';
  const others = OTHER_KINDS.map((each) => ({
    ...each,
    themes: themes.filter(({ kind }) => kind === each.kind),
  })).filter((each) => each.themes.length > 0);
  const actions = !report && (
    <>
      <DefineButton productId={productId} />
      <Button
        component="a"
        href={addressOf('definitions', { product: productId, ...filter })}
        variant="default"
        size="xs"
      >
        Your themes
      </Button>
    </>
  );
  return (
    <>
      <Panel
        title="What to fix first"
        about={troubles.length > 0 && `Problems and requests, ${order}. A review can be in several.`}
        actions={actions}
      >
        {isRefusal(read.error, 404) ? (
          <Text size="sm" c="dimmed">
            The themes are still being found.
          </Text>
        ) : (
          <Loaded read={read} height={480}>
            {(list) =>
              troubles.length > 0 ? (
                <>
                  <TroubleTable list={list} troubles={troubles} linkTo={linkTo} />
                  <Unexplained list={list} />
                </>
              ) : (
                <Text size="sm" c="dimmed">
                  No problem or request comes up in several of these reviews.
                  {themes.length === 0 && ' Themes need enough reviews, and the classic analyzer finds none.'}
                </Text>
              )
            }
          </Loaded>
        )}
      </Panel>
      {others.length > 0 && (
        <SimpleGrid cols={{ base: 1, md: others.length }}>
          {others.map(({ title, about, themes }) => (
            <Panel key={title} title={title} about={about}>
              <ThemeCounts productId={productId} themes={themes} />
            </Panel>
          ))}
        </SimpleGrid>
      )}
    </>
  );
}

function Unexplained({ list: { productId, unexplained, unhappy } }: { list: ThemeList }) {
  const linkTo = useThemeLink(productId);
  if (unexplained === null) return null;
  return (
    <Group gap="0 8px" mt="xs" pt="sm" style={{ borderTop: '1px solid var(--line)' }}>
      <Text size="sm">
        {unexplained === 0
          ? 'Every unhappy review is in one of these themes.'
          : `${percent(unexplained)} of the ${counted(unhappy, 'unhappy review')} are in none of these themes.`}
      </Text>
      {unexplained > 0 && (
        <Anchor href={linkTo(UNEXPLAINED)} size="sm" fw={500}>
          Read them
        </Anchor>
      )}
    </Group>
  );
}
