import {
  keepPreviousData,
  QueryClient,
  skipToken,
  type UseQueryResult,
  useQuery,
} from '@tanstack/react-query';
import type { Backend, Reads } from './backend.ts';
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
): UseQueryResult<Reads[Name][1]> {
  return useQuery({
    queryKey: [name, request],
    queryFn: request ? () => backend[name](request) : skipToken,
    placeholderData: request && keepPreviousData,
  });
}

/** Answers and comparisons are costly, and are being read: they hold still unless they failed. */
export function refresh(): Promise<void> {
  return queryClient.invalidateQueries(
    {
      predicate: ({ queryKey: [name], state }) =>
        !!state.error || (name !== 'answer' && name !== 'comparison'),
    },
    { cancelRefetch: false },
  );
}
