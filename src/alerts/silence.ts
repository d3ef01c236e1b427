/** Reviews that stop altogether. Only the clock shows that, and only of a product whose reviews came day by day. */
import type { Alert } from '../messages/alert.ts';
import { formatTime } from '../messages/incoming.ts';
import { isSilence } from '../messages/silence.ts';
import { DAY_MS } from '../trends/calendar.ts';
import type { DayCounts } from '../trends/day-counts.ts';
import { type Described, idOf } from './alerts.ts';
import { daysOf } from './signs.ts';
import { silenceAhead } from './volume-changes.ts';

/** A product is fed daily if new reviews arrived on so many days of a week. An export that just ends is no silence. */
const FED = { days: 4, of: 7 };

/** The days by the clock, of the last week that had any, on which new reviews arrived. */
export type Arrivals = readonly number[];

export function withArrival(arrivals: Arrivals, now: number): Arrivals {
  const today = Math.floor(now / DAY_MS);
  return arrivals.includes(today) ? arrivals : [...arrivals.filter((day) => day > today - FED.of), today];
}

interface Known {
  volume: DayCounts;
  arrivals: Arrivals;
  product: Described;
  previous: readonly Alert[];
}

/** The silences as they stand now, and when another is due if no review comes. */
export function silencesOf({ volume, arrivals, product, previous }: Known, now: number) {
  const today = Math.floor(now / DAY_MS);
  const silences = previous.filter((alert) => isSilence(alert) && alert.status !== 'retracted');
  const first = volume.newest + 1;
  const isKnown = silences.some((alert) => daysOf(alert).first === first);
  const ahead = arrivals.length >= FED.days && !isKnown ? silenceAhead(volume) : undefined;
  if (ahead && ahead.last < today) silences.push(silenceOf(product, first, ahead));

  // It ends with the first review after it, and is withdrawn if late reviews fill its days.
  const alerts = silences.flatMap((alert): Alert | never[] => {
    const { first, last } = daysOf(alert);
    if (volume.total === 0 || volume.between(first, last) > 0) return [];
    return volume.newest > last && alert.status === 'open' ? { ...alert, status: 'resolved' } : alert;
  });
  return { alerts, dueAt: ahead && ahead.last >= today ? (ahead.last + 1) * DAY_MS : Infinity };
}

const endOf = (day: number) => formatTime((day + 1) * DAY_MS - 1000);

function silenceOf(
  product: Described,
  first: number,
  { last, usual }: { last: number; usual: number },
): Alert {
  const { productId, productName } = product;
  return {
    type: 'alert',
    id: idOf(productId, { sign: { test: 'volume', rising: false }, first }),
    status: 'open',
    productId,
    productName,
    kind: 'volume-change',
    aspect: 'general',
    signs: [{ test: 'volume', rising: false }],
    from: formatTime(first * DAY_MS),
    to: endOf(last),
    observed: 0,
    expected: Math.round(usual * (last - first + 1)),
    reviews: 0,
    quotes: [],
  };
}
