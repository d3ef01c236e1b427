import type { Alert } from '../../messages/alert.ts';
import type { Ranking } from '../../messages/ranking.ts';

/** What every view of one product is given. */
export interface ProductProps {
  ranking: Ranking;
  alerts: Alert[];
}
