// Apart from alert.ts, since the dashboard loads no schema.
import type { Alert } from './alert.ts';

/** Whether it says that reviews have stopped altogether. */
export function isSilence({ kind, observed }: Alert): boolean {
  return kind === 'volume-change' && observed === 0;
}
