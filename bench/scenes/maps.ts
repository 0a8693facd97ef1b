// Seeded maps of the same six kinds as the real ones.
import type { Point } from "gamestruct";
import type { MovingAiMap } from "../support/movingai";
import { seededRandom, shuffledIds } from "../support/random";

export interface GridMap extends MovingAiMap {
  /** The cost of entering each cell. Without it, 1. */
  costs?: Float32Array;
  /** Each cell's kind of terrain, for units with a cost table. Without it, 0. */
  kinds?: Uint8Array;
  /** Each is closed in that one direction. */
  closedSteps?: { from: Point; to: Point }[];
  links?: { from: Point; to: Point; cost: number }[];
}

export const cellAt = (map: GridMap, { x, y }: Point): number => y * map.width + x;
export const pointAt = (map: GridMap, cell: number): Point => ({
  x: cell % map.width,
  y: Math.floor(cell / map.width),
});

export function isOpen({ width, height, walls }: GridMap, x: number, y: number): boolean {
  return x >= 0 && y >= 0 && x < width && y < height && !walls[y * width + x];
}

/** Anywhere on the map; or, with `near`, at most `reach` cells from there each way. */
export function randomOpenCell(map: GridMap, random: () => number, near?: Point, reach = 16): Point {
  const draw = (side: number, centre?: number) =>
    Math.floor(centre === undefined ? random() * side : centre - reach + random() * (2 * reach + 1));
  for (;;) {
    const [x, y] = [draw(map.width, near?.x), draw(map.height, near?.y)];
    if (isOpen(map, x, y)) return { x, y };
  }
}

export function mapFrom(side: number, isWall: (x: number, y: number) => boolean): GridMap {
  const walls = new Uint8Array(side * side);
  for (let y = 0; y < side; y++) for (let x = 0; x < side; x++) walls[y * side + x] = Number(isWall(x, y));
  return { width: side, height: side, walls };
}

/** Value noise between 0 and 1, with hills about `wavelength` cells apart. */
export function valueNoise(side: number, wavelength: number, random: () => number): (x: number, y: number) => number {
  const knots = Math.ceil(side / wavelength) + 1;
  const heights = Float64Array.from({ length: knots * knots }, random);
  const blend = (from: number, to: number, position: number) => from + (to - from) * ((position / wavelength) % 1);
  return (x, y) => {
    const at = Math.floor(y / wavelength) * knots + Math.floor(x / wavelength);
    return blend(blend(heights[at], heights[at + 1], x), blend(heights[at + knots], heights[at + knots + 1], x), y);
  };
}

/** Caves along a winding, branching tunnel; mostly rock. */
function dungeon(side: number): GridMap {
  const random = seededRandom(11);
  const map = mapFrom(side, () => true);
  const dig = (centreX: number, centreY: number, radius: number) => {
    for (let y = Math.max(0, Math.ceil(centreY - radius)); y < Math.min(side, centreY + radius); y++) {
      for (let x = Math.max(0, Math.ceil(centreX - radius)); x < Math.min(side, centreX + radius); x++) {
        if ((x - centreX) ** 2 + (y - centreY) ** 2 < radius ** 2) map.walls[y * side + x] = 0;
      }
    }
  };
  const caves = [{ x: side / 2, y: side / 2 }];
  while (caves.length < Math.max(4, side ** 2 / 3500)) {
    const cave = { x: random() * side, y: random() * side };
    const distanceTo = ({ x, y }: typeof cave) => Math.hypot(x - cave.x, y - cave.y);
    const nearest = caves.reduce((best, other) => (distanceTo(other) < distanceTo(best) ? other : best));
    for (let along = 0; along < 1; along += 1 / distanceTo(nearest)) {
      dig(cave.x + (nearest.x - cave.x) * along, cave.y + (nearest.y - cave.y) * along, 2 + random() * 2);
    }
    dig(cave.x, cave.y, 5 + random() * 10);
    caves.push(cave);
  }
  return map;
}

/** Open ground between ragged cliffs, as in a strategy game. */
function battlefield(side: number): GridMap {
  const random = seededRandom(12);
  const [cliffs, rubble] = [valueNoise(side, side / 12, random), valueNoise(side, 4, random)];
  return mapFrom(side, (x, y) => cliffs(x, y) + 0.12 * rubble(x, y) > 0.65);
}

/** Blocks of many sizes, on streets that run at a slant to the grid. */
function city(side: number): GridMap {
  const random = seededRandom(13);
  const lot = 22;
  const lots = Math.ceil((2 * side) / lot);
  const sizes = Array.from({ length: lots * lots }, () => [random() * (lot - 2), 6 + random() * (lot - 8)]);
  return mapFrom(side, (x, y) => {
    const along = 0.92 * x + 0.39 * y;
    const across = 0.92 * y + 0.39 * (side - x);
    const [length, depth] = sizes[Math.floor(across / lot) * lots + Math.floor(along / lot)];
    return along % lot < length && across % lot < depth;
  });
}

/** Rooms of 31×31, with a door of one cell in four walls out of five. */
function rooms(side: number): GridMap {
  const random = seededRandom(14);
  const room = Math.min(32, side / 4);
  const map = mapFrom(side, (x, y) => x % room === 0 || y % room === 0);
  const doorOffset = () => 1 + Math.floor(random() * (room - 1));
  for (let y = 0; y < side; y += room) {
    for (let x = 0; x < side; x += room) {
      if (random() < 0.8) map.walls[y * side + x + doorOffset()] = 0;
      if (random() < 0.8) map.walls[(y + doorOffset()) * side + x] = 0;
    }
  }
  return map;
}

function noise(side: number): GridMap {
  const random = seededRandom(15);
  return mapFrom(side, () => random() < 0.1);
}

/** Corridors one cell wide with no loops, by Kruskal's algorithm. */
function maze(side: number): GridMap {
  const map = mapFrom(side, (x, y) => x % 2 === 0 || y % 2 === 0);
  const leaders = Uint32Array.from(map.walls, (_, cell) => cell);
  const leaderOf = (cell: number) => {
    let at = cell;
    while (leaders[at] !== at) at = leaders[at] = leaders[leaders[at]];
    return at;
  };
  for (const cell of shuffledIds(side * side, seededRandom(16))) {
    const [x, y] = [cell % side, Math.floor(cell / side)];
    if (x === 0 || y === 0 || x % 2 === y % 2) continue;
    const step = x % 2 === 0 ? 1 : side;
    const [before, after] = [leaderOf(cell - step), leaderOf(cell + step)];
    if (before === after) continue;
    leaders[before] = after;
    map.walls[cell] = 0;
  }
  return map;
}

/** Each takes an even side. */
export const MAP_KINDS = { dungeon, battlefield, city, rooms, noise, maze };

/** The real maps, in the order of the kinds they stand for. */
export const REAL_MAPS = ["brc202d", "Aftershock", "Boston_0_512", "32room_000", "random512-10-0", "maze512-1-0"];
