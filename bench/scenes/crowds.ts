// Crowds that walk against each other. Steps are of 1/60 s.
import type { Point, Rect } from "gamestruct";
import { seededRandom } from "../support/random";
import type { GridMap } from "./maps";

export const STEP = 1 / 60;

export interface Walk extends Point {
  radius: number;
  speed: number;
  goal: Point;
}

/** On open ground, in metres, as the peers like it. */
export interface Streams {
  area: Rect;
  walks: Walk[];
  /** How many steps are timed, and for how many more the agents then have to arrive. */
  steps: number;
  stepsToArrive: number;
}

const RADIUS = 0.5;
const SPEED = 6;
const SPACING = 1.8;
const DEPTH = 20;
const MARGIN = 10;

/** Two blocks, twenty deep and as wide as the count needs, change places. They meet at once. */
export function streams(count: number, steps: number, stepsToArrive = 0): Streams {
  const random = seededRandom(21);
  const length = (DEPTH + 1) * SPACING;
  const walks = Array.from({ length: count }, (_, index) => {
    const [side, place] = [index % 2 ? 1 : -1, index >> 1];
    const x = side * (1 + (place % DEPTH)) * SPACING + 0.4 * random();
    const y = Math.floor(place / DEPTH) * SPACING + 0.4 * random();
    return { x, y, radius: RADIUS, speed: SPEED, goal: { x: x - side * length, y } };
  });
  const height = Math.ceil(count / 2 / DEPTH) * SPACING + 2 * MARGIN;
  return {
    area: { x: -length - MARGIN, y: -MARGIN, width: 2 * (length + MARGIN), height },
    walks,
    steps,
    stepsToArrive,
  };
}

/** Two armies of three sizes change places through a gate. Positions are in pixels, and rectangles in cells. */
export interface Battle {
  map: GridMap;
  cellSize: number;
  armies: { agents: Omit<Walk, "goal">[]; goal: Point }[];
  /** The wall across the map, and the gate of four cells in it. */
  wall: Rect;
  gate: Rect;
  /** By the step at which each goes up. */
  buildings: Record<number, Rect>;
  steps: number;
}

export function battle(map: GridMap, armySize: number, steps: number): Battle {
  const cellSize = 4;
  const at = (x: number, y: number): Point => ({ x: Math.round(x * map.width), y: Math.round(y * map.height) });
  const camps = [at(0.29, 0.39), at(0.71, 0.61)].map(({ x, y }) => ({ x: x * cellSize, y: y * cellSize }));
  const columns = Math.ceil(Math.sqrt(armySize));
  const armies = camps.map((camp, side) => ({
    agents: Array.from({ length: armySize }, (_, index) => ({
      x: camp.x + 16 * ((index % columns) - columns / 2),
      y: camp.y + 16 * (Math.floor(index / columns) - columns / 2),
      radius: [3, 5, 7][index % 3],
      speed: [70, 60, 50][index % 3],
    })),
    goal: camps[1 - side],
  }));
  const { x, y } = at(0.5, 0.5);
  const side = Math.ceil(map.width / 43);
  const building = (corner: Point): Rect => ({ ...corner, width: side, height: side });
  return {
    map,
    cellSize,
    armies,
    wall: { x: x - 2, y: 0, width: 4, height: map.height },
    gate: { x: x - 10, y: y - 2, width: 20, height: 4 },
    buildings: { 200: building(at(0.39, 0.42)), 300: building(at(0.57, 0.53)) },
    steps,
  };
}

/** As a share of the smaller radius. */
export function deepestOverlap(bodies: (Point & { radius: number })[]): number {
  const reach = 2 * bodies.reduce((most, { radius }) => Math.max(most, radius), 0);
  const sorted = [...bodies].sort((a, b) => a.y - b.y);
  let deepest = 0;
  for (const [index, a] of sorted.entries()) {
    for (let next = index + 1; next < sorted.length && sorted[next].y - a.y < reach; next++) {
      const b = sorted[next];
      const depth = a.radius + b.radius - Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
      deepest = Math.max(deepest, depth / Math.min(a.radius, b.radius));
    }
  }
  return deepest;
}
