import { Button, CloseButton, Text } from '@mantine/core';
import type { Period } from '../../messages/trend.ts';
import { addressOf, bothSides, useAddress } from '../address.ts';
import { endOf, labelOf } from '../charts/periods.ts';
import type { Row } from '../charts/use-series.ts';
import { useRead } from '../data/use-read.ts';
import { rating } from '../format.ts';
import { Loaded } from './loaded.tsx';
import { Panel } from './panel.tsx';
import { Waterfall } from './waterfall.tsx';

interface RatingChangeProps {
  productId: string;
  period: Period;
  /** The chart's points. */
  rows: Row[];
}

/** Why the rating moved to the point that the address names, from the point before it. */
export function RatingChange({ productId, period, rows }: RatingChangeProps) {
  const { params, filter, go } = useAddress();
  const rated = rows.filter(({ meanRating }) => typeof meanRating === 'number');
  // A click between two points, or on the first, is on the line that leads to the next.
  const place = rated.findIndex(({ start }, at) => at > 0 && start >= (params.why ?? ''));
  const [before, after] = params.why && place > 0 ? rated.slice(place - 1) : [];
  const sideOf = ({ start }: Row) => {
    const ends = [endOf(period, start), filter.to ?? []].flat();
    const from = filter.from && filter.from > start ? filter.from : start;
    return { productId, ...filter, from, to: ends.sort()[0] };
  };
  const request = after && bothSides(sideOf(before), sideOf(after));
  const read = useRead('comparison', request);
  if (!after) return null;
  const actions = (
    <>
      <Button component="a" href={addressOf('compare', request)} variant="default" size="xs">
        Compare in full
      </Button>
      <CloseButton aria-label="Close the explanation" onClick={() => go({ why: undefined })} />
    </>
  );
  const [from, to] = [before, after].map(
    (row) => `${labelOf(period, row.start)}, ${rating(row.meanRating ?? null)}`,
  );
  return (
    <Panel title="Why the rating moved" about={`From ${from}, to ${to}`} actions={actions}>
      <Loaded read={read}>
        {({ a, b, explanation }) =>
          explanation ? (
            <Waterfall explanation={explanation} sides={{ a, b }} />
          ) : (
            <Text size="sm">One side has no ratings.</Text>
          )
        }
      </Loaded>
    </Panel>
  );
}
