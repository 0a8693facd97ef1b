import { type Circle, type Point, Polygon, type Rect } from "gamestruct";

// One unit is about the runner's width, and y points down.
export const WORLD = { width: 40, height: 24 };
export const START = { x: 2, y: 19 };

function points(...coordinates: number[]): Point[] {
  return coordinates.flatMap((x, i) => (i % 2 ? [] : [{ x, y: coordinates[i + 1] }]));
}

/** Eight steps down from the crag, each half a unit high. */
const STAIRS = Array.from({ length: 8 }, (_, i) => points(27 + 0.8 * i, 17 + i / 2, 27 + 0.8 * i, 17.5 + i / 2)).flat();

/** Concave outlines. From the left the ground has a gentle hill, a slope of 1 in 1, a crag of 2 in 1, and stairs. */
export const OUTLINES = [
  [...points(0, 21, 5, 21, 11, 18, 14, 18, 17, 21, 23, 21, 25, 17), ...STAIRS, ...points(40, 21, 40, 24, 0, 24)],
  points(22, 6, 25, 6, 29, 8, 34, 8, 34, 9.5, 28, 9.5, 22, 7.5),
  points(0, 7, 4, 7, 8, 9, 11, 9, 11, 10.2, 6, 10.6, 0, 10),
];

export const SOLIDS: (Polygon | Rect)[] = [
  ...OUTLINES.flatMap((outline) => Polygon.split(outline)),
  { x: -1, y: -10, width: 1, height: WORLD.height + 10 },
  { x: WORLD.width, y: -10, width: 1, height: WORLD.height + 10 },
];

export const SHELVES: Rect[] = points(18.5, 18, 18.5, 15, 15.5, 12, 12.5, 9, 16.5, 6).map((corner) => ({
  ...corner,
  width: 3.5,
  height: 0.35,
}));

/** Where the lift starts, and the height that it rises to. It fills the gap between the top ledge and the wall. */
export const LIFT = { x: 34, y: 21, width: 6, height: 0.5, top: 8 };

export const COINS: Circle[] = points(8, 18, 12.5, 16.5, 20.2, 13.8, 26, 15.6, 37, 6, 23.5, 4.6, 18.2, 3, 2, 5.6).map(
  (centre) => ({ ...centre, radius: 0.4 }),
);
