import { Badge, Grid, SimpleGrid, Stack, Text } from '@mantine/core';
import type { RankedAspect } from '../../messages/ranking.ts';
import { useAddress } from '../address.ts';
import { AspectMenu } from '../aspects/aspect-menu.tsx';
import { Legend } from '../charts/parts.tsx';
import { Dated, PeriodControls } from '../charts/period-controls.tsx';
import { endOf } from '../charts/periods.ts';
import { satisfactionOf } from '../charts/priority-map.tsx';
import { ASPECT_MEASURES, TrendChart } from '../charts/trend-chart.tsx';
import { type DatedFacets, rowsOf, useSeries } from '../charts/use-series.ts';
import { AlertCard } from '../components/alert-card.tsx';
import { DetailHeading } from '../components/detail-heading.tsx';
import { NoMatch } from '../components/filter.tsx';
import { Loaded } from '../components/loaded.tsx';
import { Mentions } from '../components/mentions.tsx';
import { Panel } from '../components/panel.tsx';
import { Typical } from '../components/quote.tsx';
import { hasStars } from '../components/ranking-table.tsx';
import { Stat } from '../components/stat.tsx';
import { useChoice } from '../components/use-choice.tsx';
import { report } from '../data/report.ts';
import { useRead } from '../data/use-read.ts';
import { capitalized, chartHint, counted, MEANINGS, number, percent, stars, toneOf } from '../format.ts';
import { ThemeCounts } from '../themes/theme-counts.tsx';
import type { ProductProps } from './product-props.ts';

export function Aspect({ ranking: whole, alerts: all }: ProductProps) {
  const { params, filter } = useAddress();
  const { productId } = whole;
  const aspect = params.aspect ?? '';
  const ranking = useRead('ranking', { productId, ...filter }).data;
  const ranked = ranking?.aspects.find(({ id }) => id === aspect);
  const typical = useRead('summary', { productId, ...filter }).data?.aspects.find(({ id }) => id === aspect);
  const alerts = all.filter((alert) => alert.aspect === aspect);
  if (ranking && (ranking.window ?? ranking).reviews === 0) return <NoMatch />;
  return (
    <>
      <div>
        <DetailHeading
          title={capitalized(aspect)}
          action={<AspectMenu productId={productId} aspect={aspect} labelled />}
        >
          {ranking && ranked && (
            <Badge>
              #{ranking.aspects.indexOf(ranked) + 1} of {ranking.aspects.length}
            </Badge>
          )}
          {ranked?.evidence === 'thin' && (
            <Badge color="yellow" title={MEANINGS.thin}>
              Thin evidence
            </Badge>
          )}
        </DetailHeading>
        <Text size="sm" c="dimmed" mt={4}>
          {ranked
            ? ranked.terms.some((term) => term !== aspect) && `Written as ${ranked.terms.join(', ')}`
            : ranking && 'This aspect is not in the ranking.'}
        </Text>
      </div>
      {ranking && ranked && <Figures aspect={ranked} rated={hasStars(ranking)} />}
      <Themes productId={productId} aspect={aspect} />
      <Dated productId={productId}>
        {(facets) => <AspectTrend ranking={whole} alerts={alerts} aspect={aspect} facets={facets} />}
      </Dated>
      <Grid>
        <Grid.Col span={{ base: 12, md: 7 }}>
          <Mentions key={aspect} ranking={whole} aspect={aspect} />
        </Grid.Col>
        <Grid.Col span={{ base: 12, md: 5 }}>
          <Stack>
            {alerts.map((alert) => (
              <AlertCard key={alert.id} alert={alert} />
            ))}
            <Typical
              ranking={whole}
              quotations={[typical?.complaint, typical?.praise].filter((each) => each !== undefined)}
            />
          </Stack>
        </Grid.Col>
      </Grid>
    </>
  );
}

function Figures({ aspect, rated }: { aspect: RankedAspect; rated: boolean }) {
  const { importance, interval, impact, gain, positive, negative } = aspect;
  return (
    <SimpleGrid cols={{ base: 2, md: 4 }}>
      <Stat label="Importance" value={percent(importance)}>
        90% range: {percent(interval[0])} to {percent(interval[1])}
      </Stat>
      <Stat label="Impact" value={rated ? stars(impact) : '–'} color={toneOf(impact).text}>
        {rated ? 'On the mean rating' : 'It needs ratings that differ'}
      </Stat>
      <Stat label="Gain" value={rated ? stars(gain) : '–'}>
        {rated ? 'Goes with its complaints; not a promise' : 'It needs ratings that differ'}
      </Stat>
      <Stat label="Satisfaction" value={positive + negative > 0 ? percent(satisfactionOf(aspect)) : '–'}>
        {number(positive)} in praise, {counted(negative, 'complaint')}
      </Stat>
    </SimpleGrid>
  );
}

function Themes({ productId, aspect }: { productId: string; aspect: string }) {
  const all = useRead('themes', { productId, ...useAddress().filter }).data?.themes ?? [];
  const themes = all.filter((theme) => theme.aspect === aspect);
  return (
    themes.length > 0 && (
      <Panel title="Themes" about="Problems and requests in the order to act in, then praise">
        <ThemeCounts productId={productId} themes={themes} />
      </Panel>
    )
  );
}

function AspectTrend({
  ranking,
  alerts,
  aspect,
  facets,
}: ProductProps & { aspect: string; facets: DatedFacets }) {
  const { go } = useAddress();
  const series = useSeries(ranking, facets, [aspect]);
  const { period, until, chosen } = series;
  const [measure, control] = useChoice('measure', ASPECT_MEASURES, 'mentions');
  const choose = (start: string) => go({ start, end: endOf(period, start), period, until, page: undefined });
  const about = report ? 'By the time of the review' : chartHint(period);
  const actions = (
    <>
      {control}
      <PeriodControls series={series} />
    </>
  );
  return (
    <Panel title="Trend" about={about} actions={actions}>
      <Loaded read={series.read} height={250}>
        {({ items }) => (
          <TrendChart
            title={`${aspect} by ${period}`}
            rows={rowsOf(series, items, aspect)}
            period={period}
            measure={measure}
            height={250}
            alerts={alerts}
            chosen={chosen}
            onChoose={report ? undefined : choose}
          />
        )}
      </Loaded>
      <Legend polarities={measure === 'mentions'} alerts={alerts.length > 0} />
    </Panel>
  );
}
