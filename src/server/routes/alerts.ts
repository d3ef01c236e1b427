import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { marked, markOf } from '../../alerts/marks.ts';
import { Alert, AlertAction } from '../../messages/alert.ts';
import { UsageError } from '../../messages/errors.ts';
import { formatTime } from '../../messages/incoming.ts';
import type { EditLog } from '../../pipeline/ports.ts';
import type { Queries } from '../../queries/queries.ts';
import { type Api, ERRORS, ProductParams } from '../api.ts';

/** An answer waits this long at most for the ranker, so that the next read shows the change. */
const PATIENCE = { totalMs: 5000, stepMs: 50 };

const SUMMARIES: Record<AlertAction, string> = {
  acknowledge: 'Say that someone is seeing to an alert',
  unacknowledge: 'Take an acknowledgement back',
  mute: 'Announce nothing of an alert, or of later ones like it',
  unmute: 'End a mute',
};

const Until = z.object({
  until: z
    .union([z.iso.date(), z.iso.datetime({ offset: true })], 'expected a day or an ISO 8601 time')
    .optional()
    .describe('When the mute ends. Without it, the mute lasts until it is unmuted'),
});

const stateOf = ({ acknowledgedAt, muted }: Alert) => [acknowledgedAt, Boolean(muted), muted?.until];

export function alertRoutes(api: Api, queries: Queries, log: EditLog): void {
  for (const action of AlertAction.options) {
    const schema = {
      summary: SUMMARIES[action],
      params: ProductParams.extend({ alert: z.string() }),
      querystring: (action === 'mute' ? Until : z.object({})) as typeof Until,
      response: { 200: Alert, ...ERRORS },
    };
    api.post(`/v1/products/:id/alerts/:alert/${action}`, { schema }, async ({ params, query }) => {
      const now = Date.now();
      const until = query.until === undefined ? undefined : Date.parse(query.until);
      if (until !== undefined && until <= now) throw new UsageError('A mute must end in the future.');
      const read = () => queries.alert(params.id, params.alert);
      const alert = await read();
      const mark = markOf(alert, action, now, until === undefined ? undefined : formatTime(until));
      const changed = marked(alert, [mark], now);
      // The log of the taxonomy is kept whole, and every ranker reads it.
      await log.append(JSON.stringify(mark));
      while (
        Date.now() < now + PATIENCE.totalMs &&
        !isDeepStrictEqual(stateOf(await read()), stateOf(changed))
      ) {
        await sleep(PATIENCE.stepMs);
      }
      return changed;
    });
  }
}
