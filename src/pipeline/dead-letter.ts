import type { DeadLetter } from '../messages/dead-letter.ts';
import { formatTime } from '../messages/incoming.ts';
import type { LogRecord } from './ports.ts';

/** Enough for any review within the limits, and small enough for a default Kafka topic when escaped. */
const MAX_KEPT_CHARACTERS = 128 * 1024;

export function deadLetter(
  stage: DeadLetter['stage'],
  { origin, value }: LogRecord,
  cause: string,
): DeadLetter {
  return {
    type: 'dead-letter',
    stage,
    origin,
    cause,
    at: formatTime(Date.now()),
    value: value.slice(0, MAX_KEPT_CHARACTERS),
    ...(value.length > MAX_KEPT_CHARACTERS && { truncated: true }),
  };
}
