import { Alert as Banner, Grid, Stack } from '@mantine/core';
import { Hourglass, MessageSquareDashed } from 'lucide-react';
import { BYTE_ORDER_MARK } from '../../messages/csv.ts';
import { needsAttention } from '../../messages/describe-alert.ts';
import type { Ranking } from '../../messages/ranking.ts';
import { rankingCsv } from '../../messages/ranking-csv.ts';
import { addressOf, useAddress } from '../address.ts';
import { PriorityMap } from '../charts/priority-map.tsx';
import { AlertCard } from '../components/alert-card.tsx';
import { Correlations } from '../components/correlations.tsx';
import { DownloadButton } from '../components/download-button.tsx';
import { NoMatch } from '../components/filter.tsx';
import { FixList, fixesOf } from '../components/fix-list.tsx';
import { Headlines } from '../components/headlines.tsx';
import { Loaded } from '../components/loaded.tsx';
import { Notice } from '../components/notice.tsx';
import { Panel } from '../components/panel.tsx';
import { type AspectLink, RankingTable } from '../components/ranking-table.tsx';
import { Summary } from '../components/summary.tsx';
import { useRead } from '../data/use-read.ts';
import { describeSlice } from '../format.ts';
import { ThemePanels } from '../themes/theme-panels.tsx';
import type { ProductProps } from './product-props.ts';

const ALERTS_SHOWN = 2;

export function Overview({ ranking: whole, alerts }: ProductProps) {
  const { productId } = whole;
  const { filter } = useAddress();
  const read = useRead('ranking', { productId, ...filter });
  const themes = useRead('themes', { productId, ...filter });

  const open = alerts.filter(needsAttention);
  const linkTo: AspectLink = (aspect, params) =>
    addressOf('aspect', { product: productId, aspect, ...filter, ...params });
  return (
    <>
      {open.slice(0, ALERTS_SHOWN).map((alert) => (
        <AlertCard key={alert.id} alert={alert} />
      ))}
      <Loaded read={read} height={480}>
        {(ranking) =>
          (ranking.window ?? ranking).reviews === 0 ? (
            <NoMatch />
          ) : (
            <Stack>
              <Headlines ranking={ranking} linkTo={linkTo} />
              <ThemePanels productId={productId} read={themes} linkTo={linkTo} />
              {ranking.aspects.length > 0 && ranking.aspects.every(({ evidence }) => evidence === 'thin') && (
                <Banner
                  color="yellow"
                  role="note"
                  icon={<Hourglass size={18} />}
                  title="The evidence is thin"
                >
                  There are too few rated reviews to be sure of the aspects’ order. It leans on how often each
                  aspect is mentioned.
                </Banner>
              )}
              <Grid>
                <Grid.Col span={{ base: 12, md: 7 }} display="flex">
                  <Panel
                    title="What moves the rating"
                    about="Aspects in order of importance"
                    actions={<CsvButton ranking={ranking} />}
                  >
                    {ranking.aspects.length > 0 ? (
                      <RankingTable
                        ranking={ranking}
                        themes={themes.data?.themes ?? []}
                        alerted={new Set(open.map(({ aspect }) => aspect))}
                        linkTo={linkTo}
                      />
                    ) : (
                      <Notice
                        icon={MessageSquareDashed}
                        title="No aspects to rank"
                        about="They appear once several reviews give an opinion on the same thing."
                      />
                    )}
                  </Panel>
                </Grid.Col>
                <Grid.Col span={{ base: 12, md: 5 }} display="flex">
                  <Panel
                    title="Weakest aspects"
                    about="Importance against satisfaction. Numbered: the most to gain."
                  >
                    <PriorityMap aspects={ranking.aspects} fixes={fixesOf(ranking)} linkTo={linkTo} />
                    <FixList fixes={fixesOf(ranking)} linkTo={linkTo} />
                  </Panel>
                </Grid.Col>
                <Grid.Col span={{ base: 12, md: ranking.correlations.length > 0 ? 7 : 12 }} display="flex">
                  <Summary ranking={whole} />
                </Grid.Col>
                <Grid.Col span={{ base: 12, md: ranking.correlations.length > 0 ? 5 : 12 }} display="flex">
                  <Correlations correlations={ranking.correlations} linkTo={linkTo} />
                </Grid.Col>
              </Grid>
            </Stack>
          )
        }
      </Loaded>
    </>
  );
}

function CsvButton({ ranking }: { ranking: Ranking }) {
  const filter = describeSlice(useAddress().filter);
  return (
    <DownloadButton
      label="Download CSV"
      about={[ranking.productId, 'ranking', filter]}
      content={() => new Blob([BYTE_ORDER_MARK, rankingCsv([ranking], filter)], { type: 'text/csv' })}
    />
  );
}
