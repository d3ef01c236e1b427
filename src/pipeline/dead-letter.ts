import type { ReviewChange } from '../messages/change.ts';
import type { DeadLetter } from '../messages/dead-letter.ts';
import { formatTime } from '../messages/incoming.ts';
import { reviewOf } from '../messages/opinions.ts';
import type { LogRecord } from './ports.ts';

/** Enough for any review within the limits, and small enough for a default Kafka topic when escaped. */
const MAX_KEPT_CHARACTERS = 128 * 1024;

export function deadLetter(
  stage: DeadLetter['stage'],
  { origin, value, stamp }: LogRecord & Pick<DeadLetter, 'stamp'>,
  cause: string,
): DeadLetter {
  return {
    type: 'dead-letter',
    stage,
    origin,
    cause,
    at: formatTime(Date.now()),
    ...(stamp && { stamp }),
    value: value.slice(0, MAX_KEPT_CHARACTERS),
    ...(value.length > MAX_KEPT_CHARACTERS && { truncated: true }),
  };
}

/** The letter for a version that the ledger refuses. A stub has no words to send again, and gets none. */
export function lettersOf({ version, cause }: { version: ReviewChange; cause: string }): DeadLetter[] {
  if (version.type === 'stub') return [];
  const { productId, id, importId, stamp } = version;
  const updatedAt = stamp[0] === stamp[1] ? undefined : formatTime(stamp[0]);
  const message =
    version.type === 'marker' ? { productId, id, deleted: true, updatedAt, importId } : reviewOf(version);
  const origin = `opinions ${JSON.stringify([productId, id, stamp])}`;
  return [deadLetter('ranker', { origin, value: JSON.stringify(message), stamp }, cause)];
}
