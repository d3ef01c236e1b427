import { causeOf, UnavailableError } from '../../messages/errors.ts';
import type { Connections } from './connections.ts';

/** Long enough for a broker's restart, and short enough for an HTTP client. */
export const PATIENCE_MS = 25_000;

/** For work on Kafka that somebody is waiting for. */
export function patiently<Result>(
  { outages }: Connections,
  task: string,
  attempt: () => Promise<Result>,
): Promise<Result> {
  return outages.persist(task, attempt, AbortSignal.timeout(PATIENCE_MS)).catch(unavailable('Kafka'));
}

/** Throws a server's failure as one that a later try may cure. */
export function unavailable(server: string): (error: unknown) => never {
  return (error) => {
    if (error instanceof UnavailableError) throw error;
    throw new UnavailableError(`${server} does not answer: ${causeOf(error)}. Try again shortly.`);
  };
}
