import { Alert as Banner, Button, Grid, Popover, SimpleGrid, Stack } from '@mantine/core';
import { Download, Hourglass, ListFilter, MessageSquareDashed } from 'lucide-react';
import type { RankedAspect, Ranking } from '../../messages/ranking.ts';
import { rankingCsv } from '../../messages/ranking-csv.ts';
import { addressOf, sliceOf, useAddress } from '../address.ts';
import { PriorityMap } from '../charts/priority-map.tsx';
import { AlertCard } from '../components/alert-card.tsx';
import { Correlations } from '../components/correlations.tsx';
import { FixList, fixesOf } from '../components/fix-list.tsx';
import { Loaded } from '../components/loaded.tsx';
import { Notice } from '../components/notice.tsx';
import { Panel } from '../components/panel.tsx';
import { Quotes } from '../components/quote.tsx';
import { type AspectLink, RankingTable } from '../components/ranking-table.tsx';
import { SliceChip, SliceFields } from '../components/slice-fields.tsx';
import { Stat } from '../components/stat.tsx';
import { report } from '../data/report.ts';
import { useRead } from '../data/use-read.ts';
import { capitalized, counted, days, describeSlice, number, stars } from '../format.ts';
import type { ProductProps } from './product-props.ts';

const ALERTS_SHOWN = 2;

export function Overview({ ranking: whole, alerts }: ProductProps) {
  const { productId } = whole;
  const slice = sliceOf(useAddress().params);
  const read = useRead('ranking', { productId, ...slice });
  const summary = useRead('summary', { productId });
  const open = alerts.filter(({ status }) => status === 'open');
  const linkTo: AspectLink = (aspect, params) =>
    addressOf('aspect', { product: productId, aspect, ...slice, ...params });
  return (
    <>
      {open.slice(0, ALERTS_SHOWN).map((alert) => (
        <AlertCard key={alert.id} alert={alert} />
      ))}
      <SliceChip />
      <Loaded read={read} height={480}>
        {(ranking) => (
          <Stack>
            <Headlines ranking={ranking} linkTo={linkTo} />
            {ranking.aspects.length > 0 && ranking.aspects.every(({ evidence }) => evidence === 'thin') && (
              <Banner color="yellow" role="note" icon={<Hourglass size={18} />} title="The evidence is thin">
                There are too few rated reviews to be sure of this order. Read it as what people mention most.
              </Banner>
            )}
            <Grid>
              <Grid.Col span={{ base: 12, md: 7 }} display="flex">
                <Panel
                  title="What moves the rating"
                  about={
                    ranking.window
                      ? `Reviews of ${days(ranking.window.from, ranking.window.to)}`
                      : 'Aspects in order of importance'
                  }
                  actions={<RankingActions ranking={ranking} />}
                >
                  {ranking.aspects.length > 0 ? (
                    <RankingTable
                      aspects={ranking.aspects}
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
                <Panel title="What to fix first" about="High and to the left: it matters, and it disappoints">
                  <PriorityMap aspects={ranking.aspects} fixes={fixesOf(ranking)} linkTo={linkTo} />
                  <FixList fixes={fixesOf(ranking)} linkTo={linkTo} />
                </Panel>
              </Grid.Col>
              <Grid.Col span={{ base: 12, md: 7 }} display="flex">
                <Panel
                  title="Summary"
                  about={`In reviewers’ own words${describeSlice(slice) && ', without the filter'}`}
                >
                  <Loaded read={summary}>
                    {({ sentences }) =>
                      sentences.length > 0 ? (
                        <Quotes quotations={sentences} ranking={whole} />
                      ) : (
                        <Notice icon={MessageSquareDashed} title="Nothing to quote yet" />
                      )
                    }
                  </Loaded>
                </Panel>
              </Grid.Col>
              <Grid.Col span={{ base: 12, md: 5 }} display="flex">
                <Correlations correlations={ranking.correlations} linkTo={linkTo} />
              </Grid.Col>
            </Grid>
          </Stack>
        )}
      </Loaded>
    </>
  );
}

function Headlines({ ranking, linkTo }: { ranking: Ranking; linkTo: AspectLink }) {
  const { meanRating, ratingScale, ratedReviews, foreignReviews, aspects } = ranking;
  const [fix] = fixesOf(ranking);
  const [strength] = aspects.filter(({ impact }) => impact >= 0.005).sort((a, b) => b.impact - a.impact);
  const leading = (
    label: string,
    aspect: RankedAspect | undefined,
    polarity: string,
    detail: (aspect: RankedAspect) => string,
  ) => (
    <Stat
      label={label}
      value={aspect ? capitalized(aspect.id) : '–'}
      href={aspect && linkTo(aspect.id, { polarity })}
    >
      {aspect
        ? `${detail(aspect)}${aspect.evidence === 'thin' ? ', on thin evidence' : ''}`
        : 'None stands out'}
    </Stat>
  );
  return (
    <SimpleGrid cols={{ base: 2, md: 4 }}>
      <Stat label="Mean rating" value={meanRating === null ? '–' : `${meanRating.toFixed(2)} ★`}>
        {meanRating === null
          ? 'No review has a rating'
          : `Out of ${ratingScale.max}, from ${counted(ratedReviews, 'rating')}`}
      </Stat>
      <Stat label="Reviews" value={number(ranking.reviews)}>
        {counted(aspects.length, 'aspect')} ranked
        {foreignReviews > 0 && ` · ${number(foreignReviews)} not in English`}
      </Stat>
      {leading('Fix first', fix, 'negative', ({ gain, negative }) =>
        gain >= 0.005 ? `${gain.toFixed(2)} ★ goes with its complaints` : counted(negative, 'complaint'),
      )}
      {leading(
        'Greatest strength',
        strength,
        'positive',
        ({ impact }) => `${stars(impact)} on the mean rating`,
      )}
    </SimpleGrid>
  );
}

function RankingActions({ ranking }: { ranking: Ranking }) {
  const download = () => {
    const link = document.createElement('a');
    // Excel reads a CSV file as UTF-8 only after a byte order mark.
    link.href = URL.createObjectURL(new Blob(['\ufeff', rankingCsv([ranking])], { type: 'text/csv' }));
    link.download = `${ranking.productId}-ranking.csv`;
    link.click();
    URL.revokeObjectURL(link.href);
  };
  return (
    <>
      {!report && <Filter productId={ranking.productId} />}
      <Button
        variant="default"
        size="xs"
        leftSection={<Download size={14} />}
        onClick={download}
        aria-label="Download CSV"
      >
        CSV
      </Button>
    </>
  );
}

function Filter({ productId }: { productId: string }) {
  const { params, replace } = useAddress();
  return (
    <Popover position="bottom-end" shadow="md" width={340} trapFocus returnFocus>
      <Popover.Target>
        <Button variant="default" size="xs" leftSection={<ListFilter size={14} />}>
          Filter
        </Button>
      </Popover.Target>
      <Popover.Dropdown>
        <SliceFields slice={params} productId={productId} onChange={replace} />
      </Popover.Dropdown>
    </Popover>
  );
}
