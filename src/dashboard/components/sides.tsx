import { Box, Center } from '@mantine/core';

export const SIDES = ['a', 'b'] as const;
export type Side = (typeof SIDES)[number];

const SIDE_COLORS = { a: 'var(--mantine-color-gray-6)', b: 'var(--accent)' };

export function SideMark({ side }: { side: Side }) {
  return (
    <Center w={24} h={24} flex="none" bdrs="xl" bg={SIDE_COLORS[side]} c="white" fz="xs" fw={700}>
      {side.toUpperCase()}
    </Center>
  );
}

/** A dot for each side on one line, each placed from 0 to 100. */
export function Dumbbell(places: Record<Side, number>) {
  return (
    <Box className="track" h={2}>
      <Box
        pos="absolute"
        h={2}
        left={`${Math.min(places.a, places.b)}%`}
        w={`${Math.abs(places.b - places.a)}%`}
        bg="var(--neutral)"
      />
      {SIDES.map((side) => (
        <Box
          key={side}
          pos="absolute"
          top={-5}
          left={`${places[side]}%`}
          ml={-6}
          w={12}
          h={12}
          bdrs="xl"
          bg={SIDE_COLORS[side]}
        />
      ))}
    </Box>
  );
}
