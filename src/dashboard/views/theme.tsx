import { Badge, Button, Grid, SimpleGrid, Stack, Text } from '@mantine/core';
import { SearchX } from 'lucide-react';
import { useEffect } from 'react';
import type { Ranking } from '../../messages/ranking.ts';
import { isTrouble, UNEXPLAINED } from '../../messages/theme-basics.ts';
import type { Theme } from '../../messages/themes.ts';
import { addressOf, useAddress } from '../address.ts';
import { endOf } from '../charts/periods.ts';
import { THEME_MEASURES, ThemeChart } from '../charts/theme-chart.tsx';
import { AlertCard } from '../components/alert-card.tsx';
import { DetailHeading } from '../components/detail-heading.tsx';
import { Loaded } from '../components/loaded.tsx';
import { QuotationPages, useQuotationRequest } from '../components/mentions.tsx';
import { Notice } from '../components/notice.tsx';
import { Panel } from '../components/panel.tsx';
import { Typical } from '../components/quote.tsx';
import { Stat } from '../components/stat.tsx';
import { useChoice } from '../components/use-choice.tsx';
import type { ThemeList } from '../data/backend.ts';
import { report } from '../data/report.ts';
import { useRead } from '../data/use-read.ts';
import { capitalized, chartHint, cost, costRange, counted, KINDS, number, percent } from '../format.ts';
import { DefineButton } from '../themes/define-button.tsx';
import { AddToTheme, DoesNotBelong } from '../themes/quotation-actions.tsx';
import { ThemeMenu } from '../themes/theme-menu.tsx';
import { KindBadge } from '../themes/theme-name.tsx';
import type { ProductProps } from './product-props.ts';

interface PageProps {
  ranking: Ranking;
  /** The themes under the filter. */
  list: ThemeList;
}

export function ThemeView({ ranking, alerts }: ProductProps) {
  const { params, filter, replace } = useAddress();
  const { productId } = ranking;
  const wanted = params.theme ?? '';
  const whole = useRead('themes', { productId });
  const filtered = useRead('themes', { productId, ...filter });
  const themes = whole.data?.themes ?? [];
  const theme =
    themes.find(({ id }) => id === wanted) ?? themes.find(({ formerIds }) => formerIds.includes(wanted));
  useEffect(() => {
    if (theme && theme.id !== wanted) replace({ theme: theme.id });
  });
  return (
    <Loaded read={whole.data ? filtered : whole} height={480}>
      {(list) => (
        <Stack>
          {wanted === UNEXPLAINED ? (
            <Unexplained ranking={ranking} list={list} themes={themes} />
          ) : theme ? (
            <ThemePage
              key={theme.id}
              ranking={ranking}
              list={list}
              theme={theme}
              alerts={alerts.filter((alert) => alert.theme?.id === theme.id)}
            />
          ) : (
            <Notice
              icon={SearchX}
              title="There is no such theme"
              about="It was hidden or removed, or too few reviews are left in it."
            >
              <Button
                component="a"
                href={addressOf('overview', { product: productId, ...filter })}
                variant="default"
              >
                See all themes
              </Button>
            </Notice>
          )}
        </Stack>
      )}
    </Loaded>
  );
}

function ThemePage({ ranking, list, theme, alerts }: PageProps & ProductProps & { theme: Theme }) {
  const { productId } = ranking;
  const { filter } = useAddress();
  const read = useRead('themeMentions', { productId, theme: theme.id, ...useQuotationRequest() });
  const inSlice = list.themes.find(({ id }) => id === theme.id);
  const typical = inSlice?.quotes ?? [];
  const hasAside = alerts.length > 0 || typical.length > 0;
  const leave = () => location.assign(addressOf('overview', { product: productId, ...filter }));
  return (
    <>
      <DetailHeading
        title={theme.name}
        action={<ThemeMenu productId={productId} theme={theme} onHidden={leave} labelled />}
      >
        <KindBadge kind={theme.kind} />
        {theme.defined && (
          <Badge size="sm" color="gray">
            Defined by you
          </Badge>
        )}
      </DetailHeading>
      {inSlice && <Figures list={list} theme={inSlice} />}
      {inSlice && list.periods.length > 1 && <ThemeTrend list={list} theme={inSlice} />}
      <Grid>
        <Grid.Col span={{ base: 12, md: hasAside ? 7 : 12 }}>
          <QuotationPages
            read={read}
            about={{ theme: theme.id }}
            ranking={ranking}
            tone={KINDS[theme.kind]}
            actionOf={(quotation) => <DoesNotBelong theme={theme} quotation={quotation} />}
          />
        </Grid.Col>
        {hasAside && (
          <Grid.Col span={{ base: 12, md: 5 }}>
            <Stack>
              {alerts.map((alert) => (
                <AlertCard key={alert.id} alert={alert} />
              ))}
              <Typical quotations={typical} ranking={ranking} tone={KINDS[theme.kind]} />
            </Stack>
          </Grid.Col>
        )}
      </Grid>
    </>
  );
}

function Figures({ list, theme }: { list: ThemeList; theme: Theme }) {
  const { filter } = useAddress();
  const { aspect, reviews } = theme;
  const troubles = list.themes.filter(isTrouble);
  return (
    <SimpleGrid cols={{ base: 2, md: 4 }}>
      <Stat label="Reviews" value={number(reviews)}>
        {percent(reviews / (list.reviews || 1))} of {counted(list.reviews, 'review')}
      </Stat>
      {isTrouble(theme) && (
        <>
          <Stat label="Cost" value={cost(theme)} color={theme.cost ? KINDS.problem.text : undefined}>
            {theme.cost === null ? 'It needs rated reviews' : `90% range: ${costRange(theme)}`}
          </Stat>
          <Stat label="Place" value={`#${troubles.indexOf(theme) + 1}`}>
            Of {number(troubles.length)} to fix
          </Stat>
        </>
      )}
      {aspect && (
        <Stat
          label="Aspect"
          value={capitalized(aspect)}
          href={addressOf('aspect', { product: list.productId, aspect, ...filter })}
        >
          What its reviews most often speak of
        </Stat>
      )}
    </SimpleGrid>
  );
}

function ThemeTrend({ list, theme }: { list: ThemeList; theme: Theme }) {
  const { params, go } = useAddress();
  const [measure, control] = useChoice('measure', THEME_MEASURES, 'reviews');
  const choose = (start: string) => go({ start, end: endOf(list.period, start), page: undefined });
  return (
    <Panel
      title="Trend"
      about={`The latest ${counted(list.periods.length, list.period)}. ${report ? '' : chartHint(list.period)}`}
      actions={control}
    >
      <ThemeChart
        theme={theme}
        list={list}
        measure={measure}
        chosen={params.start}
        onChoose={report ? undefined : choose}
      />
    </Panel>
  );
}

function Unexplained({ ranking, list, themes }: PageProps & { themes: Theme[] }) {
  const { productId, unexplained, unhappy } = list;
  const read = useRead('themeMentions', { productId, theme: UNEXPLAINED, ...useQuotationRequest() });
  return (
    <>
      <div>
        <DetailHeading title="Unexplained reviews" />
        <Text size="sm" c="dimmed" mt={4}>
          {unexplained === null
            ? 'No review is unhappy.'
            : `${percent(unexplained)} of the ${counted(unhappy, 'unhappy review')} are in no problem or request. Each is quoted by its longest sentence.`}
        </Text>
      </div>
      <QuotationPages
        read={read}
        about={{ theme: UNEXPLAINED }}
        ranking={ranking}
        controls={<DefineButton productId={productId} />}
        actionOf={(quotation) => <AddToTheme themes={themes} quotation={quotation} />}
      />
    </>
  );
}
