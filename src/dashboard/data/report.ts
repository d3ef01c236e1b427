import type { Page } from '../../messages/api.ts';
import type { Report } from '../../messages/report.ts';
import { productSearch } from '../../messages/search.ts';
import type { Period } from '../../messages/trend.ts';
import { dayOf } from '../format.ts';
import { type Backend, Refusal } from './backend.ts';

const saved = document.getElementById('report')?.textContent;

/** Present when this page is a saved report, which has no server behind it. */
export const report: Report | undefined = saved ? JSON.parse(saved) : undefined;

/** A report leaves out the periods of which a product has too many. */
export function periodsOf(productId: string): Period[] {
  const trends = report?.products.find(({ card }) => card.productId === productId)?.trends;
  return trends ? [...new Set(trends.map(({ period }) => period))] : ['day', 'week', 'month'];
}

function pageOf<Item>(items: Item[], { offset = 0, limit }: { offset?: number; limit: number }): Page<Item> {
  const end = offset + limit;
  return { items: items.slice(offset, end), total: items.length, next: end < items.length ? end : null };
}

function needsServer(): never {
  throw new Refusal(400, 'A saved report cannot answer this. Open the reviews with "aspectrank serve".');
}

export function reportBackend({ products }: Report): Backend {
  const product = ({ productId }: { productId: string }) => {
    const found = products.find(({ card }) => card.productId === productId);
    if (!found) throw new Refusal(404, 'This report has no such product.');
    return found;
  };
  return {
    products: async ({ q = '', ...paging }) => {
      const cards = products.map(({ card }) => card);
      return pageOf(cards.filter(productSearch(q)), paging);
    },
    sources: async (paging) => pageOf([], paging),
    ranking: async (request) => product(request).ranking,
    themes: async (request) => product(request).themes,
    themeMentions: async (request) => {
      const saved = product(request).themeMentions.find(({ theme }) => theme === request.theme);
      return saved && !request.from ? { ...saved, next: null } : needsServer();
    },
    definitions: async () => needsServer(),
    merges: async () => needsServer(),
    summary: async (request) => product(request).summary,
    facets: async (request) => product(request).facets,
    alerts: async (request) => pageOf(product(request).alerts.items, request),
    trends: async (request) => {
      const wanted = product(request).trends.filter(
        ({ period, start }) =>
          period === request.period && dayOf(start) >= request.from && dayOf(start) <= request.to,
      );
      return pageOf(wanted, request);
    },
    mentions: async (request) => {
      const ofAspect = product(request).mentions.filter(
        ({ aspect, polarity }) => aspect === request.aspect && polarity === (request.polarity ?? polarity),
      );
      const groups = ofAspect.filter(({ from, to }) => from === request.from && to === request.to);
      if (groups.length === 0 && ofAspect.length > 0) needsServer();
      const items = groups.flatMap((group) => group.items);
      items.sort((a, b) => (b.createdAt ?? '').localeCompare(a.createdAt ?? ''));
      return { items, total: groups.reduce((sum, group) => sum + group.total, 0), next: null };
    },
    reviews: async () => needsServer(),
    review: async () => needsServer(),
    answer: async () => needsServer(),
    comparison: async () => needsServer(),
  };
}
