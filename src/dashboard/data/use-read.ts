import {
  keepPreviousData,
  QueryClient,
  type QueryFilters,
  skipToken,
  type UseQueryResult,
  useQuery,
} from '@tanstack/react-query';
import type { Filter } from '../address.ts';
import { type Backend, type Reads, Refusal } from './backend.ts';
import { report, reportBackend } from './report.ts';
import { server } from './server.ts';

const backend: Backend = report ? reportBackend(report) : server;

// The event stream says when to read again. A server on loopback is there even when the browser is offline.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { networkMode: 'always', retry: false, refetchOnWindowFocus: false },
    mutations: { networkMode: 'always' },
  },
});

/** While a request changes, its last response stays on screen. Without a request, nothing is read. */
export function useRead<Name extends keyof Reads>(
  name: Name,
  request: Reads[Name][0] | undefined,
  pollMs?: number,
): UseQueryResult<Reads[Name][1]> {
  return useQuery({
    queryKey: [name, request],
    queryFn: request ? () => backend[name](request) : skipToken,
    refetchInterval: pollMs,
    refetchIntervalInBackground: true,
    placeholderData: request && keepPreviousData,
  });
}

/** A product's newest alerts. They are polled too, so that a hidden tab's title counts the open ones. */
export function useAlerts(productId: string, filter?: Filter) {
  return useRead('alerts', { productId, ...filter, limit: 200 }, 60_000).data?.items ?? [];
}

/** The id stands in until the name has come. */
export function useProductName(productId: string | undefined): string | undefined {
  const { data } = useRead('ranking', productId ? { productId } : undefined);
  return (data?.productId === productId && data?.productName) || productId;
}

/** Reads again what is named, and whatever could not reach the server. False if a read is still under way. */
export function refresh(names: (keyof Reads)[]): boolean {
  const filters: QueryFilters = {
    predicate: ({ queryKey, state: { error } }) =>
      names.some((name) => name === queryKey[0]) || (!!error && !(error instanceof Refusal)),
  };
  if (queryClient.isFetching(filters) > 0) return false;
  queryClient.invalidateQueries(filters);
  return true;
}
