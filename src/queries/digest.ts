import { surpriseOf } from '../alerts/shares.ts';
import type { Digest, DigestPeriod, DigestRequest, DigestTheme } from '../messages/digest.ts';
import type { Theme } from '../messages/themes.ts';
import { DAY_MS, type DaySpan, dateAt, spanOf } from '../trends/calendar.ts';
import type { Queries } from './queries.ts';

const LISTED = 3;
/** A problem's share is held against that of so many days before the period. */
const USUAL_DAYS = 28;
/** A change in a problem's share needs this many reviews on its commoner side, and this log-likelihood ratio. */
const CHANGE = { reviews: 3, surprise: 3.5 };

const dateOf = (day: number) => dateAt(day * DAY_MS);

/** Some days as a slice's `from` and `to`. */
export const datesOf = ({ first, last }: DaySpan) => ({ from: dateOf(first), to: dateOf(last) });

/** The latest period that is over. */
export function lastWhole(period: DigestPeriod, now: number): DaySpan {
  return spanOf(period, spanOf(period, Math.floor(now / DAY_MS)).first - 1);
}

/** What changed in one day or week of a product. */
export async function digestOf(queries: Queries, productId: string, request: DigestRequest): Promise<Digest> {
  const { period } = request;
  const span = await spanAsked(queries, productId, request);
  const [dates, datesBefore] = [span, spanOf(period, span.first - 1)].map(datesOf);
  const [ranking, before] = [
    await queries.ranking(productId, dates),
    await queries.ranking(productId, datesBefore),
  ];
  const isComparable = ranking.meanRating !== null && before.meanRating !== null;
  const comparison = isComparable
    ? await queries.compare({ productId, ...datesBefore }, { productId, ...dates })
    : undefined;
  return {
    type: 'digest',
    productId,
    productName: ranking.productName,
    period,
    ...dates,
    reviews: ranking.reviews,
    meanRating: comparison?.meanRating?.b ?? ranking.meanRating,
    ratingScale: (before.meanRating === null ? ranking : before).ratingScale,
    before: { reviews: before.reviews, meanRating: before.meanRating },
    explanation: comparison?.explanation ?? null,
    ...(await themesOf(queries, productId, span)),
    alerts: (await queries.alerts(productId, dates)).items.filter(
      ({ status, muted }) => status !== 'retracted' && !muted,
    ),
  };
}

async function spanAsked(
  queries: Queries,
  productId: string,
  { period, on }: DigestRequest,
): Promise<DaySpan> {
  const whole = lastWhole(period, Date.now());
  const time = on ?? (await queries.facets(productId, { to: dateOf(whole.last) })).to;
  return time === undefined ? whole : spanOf(period, Math.floor(Date.parse(time) / DAY_MS));
}

async function themesOf(queries: Queries, productId: string, span: DaySpan) {
  const now = await queries.themes(productId, datesOf(span));
  const usual = await queries.themes(
    productId,
    datesOf({ first: span.first - USUAL_DAYS, last: span.first - 1 }),
  );
  const [inNow, inUsual] = [now, usual].map(({ themes, reviews }) => {
    const counts = new Map(themes.map((theme) => [theme.id, theme.reviews]));
    return ({ id }: Theme) => ({ count: counts.get(id) ?? 0, reviews });
  });
  const isCommonerIn = (side: typeof inNow, other: typeof inNow) => (theme: Theme) =>
    side(theme).count >= CHANGE.reviews && surpriseOf(side(theme), other(theme)) >= CHANGE.surprise;
  const list = (themes: Theme[]) =>
    themes.slice(0, LISTED).map((theme): DigestTheme => {
      const { cost = null, quotes = [] } = now.themes.find(({ id }) => id === theme.id) ?? {};
      const expected =
        usual.reviews > 0 ? Math.round((10 * inUsual(theme).count * now.reviews) / usual.reviews) / 10 : null;
      return {
        id: theme.id,
        name: theme.name,
        reviews: inNow(theme).count,
        expected,
        cost,
        quotes: quotes.slice(0, 1),
      };
    });

  const [problems, requests] = ['problem', 'request'].map((kind) =>
    now.themes.filter((theme) => theme.kind === kind && theme.reviews > 0),
  );
  const rising = problems.filter(isCommonerIn(inNow, inUsual));
  const improved = usual.themes.filter(({ kind }) => kind === 'problem').filter(isCommonerIn(inUsual, inNow));
  return {
    newProblems: list(rising.filter((theme) => inUsual(theme).count === 0)),
    growingProblems: list(rising.filter((theme) => inUsual(theme).count > 0)),
    otherProblems: list(
      problems.filter((theme) => ![...rising, ...improved].some(({ id }) => id === theme.id)),
    ),
    improved: list(improved),
    requests: list(requests.sort((a, b) => b.reviews - a.reviews)),
  };
}
