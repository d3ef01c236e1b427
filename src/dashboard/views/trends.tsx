import { Group, SimpleGrid, Stack, Text } from '@mantine/core';
import { MessageSquareDashed } from 'lucide-react';
import { addressOf, useAddress } from '../address.ts';
import { Legend } from '../charts/parts.tsx';
import { Dated, PeriodControls } from '../charts/period-controls.tsx';
import { endOf } from '../charts/periods.ts';
import { ASPECT_MEASURES, TrendChart } from '../charts/trend-chart.tsx';
import { type DatedFacets, rowsOf, useSeries } from '../charts/use-series.ts';
import { Loaded } from '../components/loaded.tsx';
import { NameLink } from '../components/name-link.tsx';
import { Notice } from '../components/notice.tsx';
import { Panel } from '../components/panel.tsx';
import { RatingChange } from '../components/rating-change.tsx';
import { Undated } from '../components/undated.tsx';
import { useChoice } from '../components/use-choice.tsx';
import { report } from '../data/report.ts';
import { days } from '../format.ts';
import type { ProductProps } from './product-props.ts';

const ASPECTS_SHOWN = 9;

export function Trends(props: ProductProps) {
  return (
    <>
      <Undated productId={props.ranking.productId} />
      <Dated productId={props.ranking.productId}>{(facets) => <Charts {...props} facets={facets} />}</Dated>
    </>
  );
}

function Charts({ ranking, alerts, facets }: ProductProps & { facets: DatedFacets }) {
  const { filter, go } = useAddress();
  const product = ranking.productId;
  const [measure, control] = useChoice('measure', ASPECT_MEASURES, 'complaintShare');
  const troubled = alerts.flatMap(({ status, aspect }) =>
    status === 'open' && aspect !== 'general' ? aspect : [],
  );
  const aspects = [...new Set([...troubled, ...ranking.aspects.map(({ id }) => id)])].slice(0, ASPECTS_SHOWN);
  const series = useSeries(ranking, facets, aspects);
  const { period, until, starts } = series;
  const tripping = (wanted: string) =>
    alerts.filter(({ signs }) => signs?.some(({ test }) => test === wanted));
  return (
    <>
      <Group gap="xs">
        <Text size="sm" c="dimmed" mr="auto">
          {days(starts[0], endOf(period, until))}
        </Text>
        <PeriodControls series={series} />
      </Group>
      <Loaded read={series.read} height={480}>
        {({ items }) => (
          <Stack>
            <SimpleGrid cols={{ base: 1, sm: ranking.meanRating === null ? 1 : 2 }}>
              {ranking.meanRating !== null && (
                <Panel title="Mean rating" about={!report && 'Click a rise or a fall to see why'}>
                  <TrendChart
                    title="Mean rating"
                    rows={rowsOf(series, items)}
                    period={period}
                    measure="meanRating"
                    height={170}
                    scale={ranking.ratingScale}
                    alerts={tripping('rating')}
                    onChoose={report ? undefined : (why) => go({ why })}
                  />
                </Panel>
              )}
              <Panel title="Reviews" about={!report && ranking.meanRating !== null && `In each ${period}`}>
                <TrendChart
                  title="Reviews"
                  rows={rowsOf(series, items)}
                  period={period}
                  measure="reviews"
                  alerts={tripping('volume')}
                  height={170}
                />
              </Panel>
            </SimpleGrid>
            <RatingChange productId={product} period={period} rows={rowsOf(series, items)} />
            <Panel
              title="Leading aspects"
              about="Open alerts first. Each chart has its own scale."
              actions={control}
            >
              {aspects.length === 0 && <Notice icon={MessageSquareDashed} title="No aspects to follow" />}
              <SimpleGrid cols={{ base: 1, sm: 2, md: 3 }} spacing="xl" verticalSpacing="md">
                {aspects.map((aspect) => (
                  <div key={aspect}>
                    <NameLink
                      href={addressOf('aspect', {
                        product,
                        aspect,
                        ...filter,
                        period,
                        measure,
                        until: series.later && until,
                      })}
                    >
                      {aspect}
                    </NameLink>
                    <TrendChart
                      title={aspect}
                      rows={rowsOf(series, items, aspect)}
                      period={period}
                      measure={measure}
                      height={130}
                      alerts={alerts.filter((alert) => alert.aspect === aspect)}
                    />
                  </div>
                ))}
              </SimpleGrid>
              <Legend polarities={measure === 'mentions'} alerts={alerts.length > 0} />
            </Panel>
          </Stack>
        )}
      </Loaded>
    </>
  );
}
