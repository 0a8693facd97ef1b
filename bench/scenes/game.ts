// One whole game: armies get orders on a map with forests, lakes and roads, while walls go up across their ways.
import type { Point } from "gamestruct";
import { seededRandom } from "../support/random";
import { EIGHT_WAY } from "./grid-queries";
import { cellAt, type GridMap, mapFrom, pointAt, valueNoise } from "./maps";
import { gridNetwork, mainland, solver, type TripOptions } from "./path-oracle";
import { withRoads } from "./terrain";

const FOREST = 1;
const WATER = 2;
const ORDERS_PER_FRAME = 2;
const FRAMES_PER_WALL = 5;
const WALL_LENGTH = 8;

/** Infantry, wagons and hovercraft. Unit i is of kind i mod 3. */
export const UNIT_KINDS: TripOptions[] = [
  { terrainCosts: { [FOREST]: 2, [WATER]: Infinity } },
  { terrainCosts: { [FOREST]: 6, [WATER]: Infinity }, unitSize: 2 },
  { terrainCosts: { [FOREST]: Infinity, [WATER]: 0.75 } },
];

const kindOf = (unit: number) => UNIT_KINDS[unit % UNIT_KINDS.length];

export interface Game {
  map: GridMap;
  /** Where each unit stands at first, and where it is going. */
  units: { start: Point; goal: Point }[];
  frames: { newWalls: Point[]; orders: { unit: number; goal: Point }[] }[];
}

/** A search that a unit made. */
export interface Plan {
  unit: number;
  start: Point;
  goal: Point;
  path: readonly Point[];
  cost: number;
}

function countryside(side: number, random: () => number): GridMap {
  const [height, growth] = [valueNoise(side, 24, random), valueNoise(side, 12, random)];
  const map = withRoads(mapFrom(side, (x, y) => height(x, y) > 0.85));
  const kinds = map.walls.map((_, cell) => {
    const { x, y } = pointAt(map, cell);
    return height(x, y) < 0.2 ? WATER : growth(x, y) > 0.7 ? FOREST : 0;
  });
  return { ...map, kinds };
}

/** The positions in the largest area that a kind of unit can roam. */
function homeland(map: GridMap, kind: TripOptions): Point[] {
  const network = gridNetwork(map, "never", kind);
  const walls = new Uint8Array(map.walls.length).fill(1);
  for (let cell = 0; cell < walls.length; cell++) network.forEachArc(cell, (to) => walls.fill(0, to, to + 1));
  return mainland({ ...map, kinds: undefined, walls });
}

export function game(side: number, unitCount: number, frameCount: number): Game {
  const random = seededRandom(71);
  const below = (limit: number) => Math.floor(random() * limit);
  const map = countryside(side, random);
  const homelands = UNIT_KINDS.map((kind) => homeland(map, kind));
  const placeFor = (unit: number) => {
    const places = homelands[unit % UNIT_KINDS.length];
    return places[below(places.length)];
  };
  const wall = () => {
    const [x, y, down] = [below(side - WALL_LENGTH), below(side - WALL_LENGTH), below(2)];
    return Array.from({ length: WALL_LENGTH }, (_, along) => ({ x: x + along * (1 - down), y: y + along * down }));
  };
  const frames = Array.from({ length: frameCount }, (_, frame) => ({
    newWalls: frame % FRAMES_PER_WALL === 0 ? wall() : [],
    orders: Array.from({ length: ORDERS_PER_FRAME }, (_, at) => {
      const unit = (frame * ORDERS_PER_FRAME + at) % unitCount;
      return { unit, goal: placeFor(unit) };
    }),
  }));
  const units = Array.from({ length: unitCount }, (_, unit) => ({ start: placeFor(unit), goal: placeFor(unit) }));
  return { map, units, frames };
}

/** The map as it stands in a frame. */
export function mapInFrame({ map, frames }: Game, frame: number): GridMap {
  const walls = map.walls.slice();
  for (const { newWalls } of frames.slice(0, frame + 1)) for (const wall of newWalls) walls[cellAt(map, wall)] = 1;
  return { ...map, walls };
}

function cellsUnder(map: GridMap, unit: number, { x, y }: Point): number[] {
  const { unitSize = 1 } = kindOf(unit);
  return Array.from({ length: unitSize ** 2 }, (_, at) =>
    cellAt(map, { x: x + (at % unitSize), y: y + Math.floor(at / unitSize) }),
  );
}

/** A unit may walk out of a wall that was built on it. */
export function leastCost(map: GridMap, { unit, start, goal }: Plan): number {
  const walls = map.walls.slice();
  for (const cell of cellsUnder(map, unit, start)) walls[cell] = 0;
  return solver({ ...map, walls }, EIGHT_WAY)({ start, goal, options: kindOf(unit) }).length;
}

/** Whether a plan goes to its goal by neighbouring positions where the unit fits, or rightly has no path. */
export function isLegal(map: GridMap, plan: Plan): boolean {
  const { unit, start, goal, path } = plan;
  if (path.length === 0) return leastCost(map, plan) === Infinity;
  const { terrainCosts = {} } = kindOf(unit);
  const underStart = cellsUnder(map, unit, start);
  const isOpen = (cell: number) =>
    underStart.includes(cell) || (map.walls[cell] === 0 && terrainCosts[map.kinds?.[cell] ?? 0] !== Infinity);
  const fits = (point: Point) => cellsUnder(map, unit, point).every(isOpen);
  const isStep = (from: Point, to: Point) =>
    Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y)) <= 1 &&
    [to, { x: from.x, y: to.y }, { x: to.x, y: from.y }].every(fits);
  const arrives = cellAt(map, path[path.length - 1]) === cellAt(map, goal);
  return arrives && path.every((to, at) => isStep(path[at - 1] ?? start, to));
}
