import { Button } from '@mantine/core';
import { useState } from 'react';
import { number } from '../format.ts';

const STEP = 20;

/** The first few of a long list, and the buttons that show more of it or fewer. */
export function useLeading<Item>(items: Item[], leading: number) {
  const [count, setCount] = useState(leading);
  const left = items.length - count;
  const button = (label: string, next: number) => (
    <Button variant="subtle" size="compact-sm" mt="xs" fw={500} onClick={() => setCount(next)}>
      {label}
    </Button>
  );
  const controls = (
    <>
      {left > 0 &&
        button(left > STEP ? `Show ${STEP} more of ${number(left)}` : `Show ${left} more`, count + STEP)}
      {count > leading && items.length > leading && button(`Show the leading ${leading}`, leading)}
    </>
  );
  return [items.slice(0, count), controls] as const;
}
