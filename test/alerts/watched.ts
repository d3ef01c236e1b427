import { findAlerts } from '../../src/alerts/alerts.ts';
import { History } from '../../src/alerts/history.ts';
import { AlertWatch } from '../../src/alerts/watch.ts';
import { DEFAULT_SCALE } from '../../src/messages/review.ts';
import { finish } from '../../src/ranking/steps.ts';
import { dayOf, Timeline } from '../../src/trends/timeline.ts';
import { plantedOpinions } from '../themes/planted.ts';
import { noon, timeOn } from '../trends/streams.ts';

export const KETTLE = { productId: 'kettle', ratingScale: DEFAULT_SCALE };

function change(accumulators, added, removed = []) {
  for (const accumulator of accumulators) {
    for (const each of added) accumulator.add(each);
    for (const each of removed) accumulator.remove(each);
  }
}

/** Gives a function that changes the reviews and finds the alerts. */
export function finder() {
  const history = new History(new Timeline());
  return (added, removed) => {
    change([history.timeline, history], added, removed);
    return finish(findAlerts(history, KETTLE));
  };
}

export const alertsOf = (...parts) => finder()(parts.flat());

/** A product as a ranker holds it. Each step gives what it announced. */
export function watched(settings = {}) {
  const timeline = new Timeline();
  const watch = new AlertWatch(timeline);
  const product = {
    watch,
    wakeAt: undefined,
    get alerts() {
      return watch.alerts;
    },
    at(now, added = [], removed = [], more = {}) {
      change([timeline, watch], added, removed);
      const days = [...added, ...removed].map(dayOf);
      const result = finish(watch.update({ now, product: KETTLE, days, pauseMs: 0, ...settings, ...more }));
      watch.alerts = JSON.parse(JSON.stringify(watch.alerts));
      product.wakeAt = result.wakeAt;
      return result.announce;
    },
    step: (today, ...changes) => product.at(noon(today), ...changes),
  };
  return product;
}

let serial = 0;

/** `perDay` reviews a day that make a statement such as "lid fails", and name no aspect. */
export function saying(first, last, perDay, statement, fields = {}) {
  return Array.from({ length: (last - first + 1) * perDay }, (_, index) =>
    plantedOpinions(`s${++serial}`, statement ? [statement] : [], {
      createdAt: timeOn(first + Math.floor(index / perDay)),
      ...fields,
    }),
  );
}

/** Eight reviews a day with a mean rating of 4.25, two of them of everyday troubles. */
export function usual(first, last, fields = {}) {
  return [
    ...saying(first, last, 6, 'speed pleases', { rating: 5, ...fields }),
    ...saying(first, last, 1, 'noise fails', { rating: 2, ...fields }),
    ...saying(first, last, 1, 'price fails', { rating: 2, ...fields }),
  ];
}
