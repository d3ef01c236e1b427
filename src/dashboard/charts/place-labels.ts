export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Dot {
  label: string;
  x: number;
  y: number;
  radius: number;
}

const CHARACTER_WIDTH = 6.9;
const LINE_HEIGHT = 14;
const GAP = 4;

const overlap = (a: Box, b: Box) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

const inside = (a: Box, frame: Box) =>
  a.x >= frame.x &&
  a.y >= frame.y &&
  a.x + a.width <= frame.x + frame.width &&
  a.y + a.height <= frame.y + frame.height;

/** Gives each dot, in order, a free place beside it for its label, or none when all are taken. */
export function placeLabels(dots: Dot[], frame: Box): (Box | undefined)[] {
  const taken = dots.map(({ x, y, radius }) => ({
    x: x - radius,
    y: y - radius,
    width: 2 * radius,
    height: 2 * radius,
  }));
  return dots.map(({ label, x, y, radius }) => {
    const [width, height, reach] = [label.length * CHARACTER_WIDTH, LINE_HEIGHT, radius + GAP];
    const [right, left, centre] = [x + reach, x - reach - width, x - width / 2];
    const [level, above, below] = [y - height / 2, y - reach - height, y + reach];
    const free = [
      [right, level],
      [left, level],
      [centre, above],
      [centre, below],
      [x, above],
      [x - width, above],
      [x, below],
      [x - width, below],
    ]
      .map(([x, y]) => ({ x, y, width, height }))
      .find((box) => inside(box, frame) && !taken.some((other) => overlap(box, other)));
    if (free) taken.push(free);
    return free;
  });
}
