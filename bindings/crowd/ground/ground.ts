import type { Point } from "../../geometry/shapes";
import type { Bounds } from "../../paths/mesh-ground";
import type { PathPoint } from "../../paths/result";

/** An agent's `terrainCosts`, checked and copied. */
export interface Terrain {
  readonly costs: Readonly<Record<number, number>>;
  /** Kinds in rising order, each followed by its factor. */
  readonly table: readonly number[];
  /** Equal for equal tables. */
  readonly key: string;
  /** Equal for tables that make walls of the same kinds. */
  readonly wallsKey: string;
}

/** What a map needs to know of an agent. */
export interface Body {
  readonly radius: number;
  readonly terrain: Terrain;
}

/** Whether the line from one point to the other keeps `clearance` from the walls. */
export type Sees = (from: Point, to: Point, clearance: number) => boolean;

export interface Way {
  /** Where it turns and ends. The agent can walk straight to the first. If it is empty, the agent cannot set off. */
  readonly points: PathPoint[];
  /** False if it only leads as near as it can. */
  readonly isFound: boolean;
  /** It may not suit other radii of the same class. */
  readonly isOwn?: boolean;
  /** About how many microseconds such a search takes. It follows from the answer, and not from the clock or a cache. */
  readonly effort: number;
}

/** How a crowd sees its map. Points are in the game's units. */
export interface Ground {
  /** What a save must be restored on. */
  readonly description: string;
  /** Grows with each edit. It throws if the map has been disposed. */
  readonly version: number;
  readonly hasWalls: boolean;
  /** No detail of the map is finer than this; 0 if there is no such limit. */
  readonly grain: number;
  /** The radius that ways are found for. Agents for which it is equal can share them. */
  classOf(radius: number): number;
  /** Whether any straight line that is clear of walls is the cheapest way. */
  isEven(terrain: Terrain): boolean;
  /** Infinity in a wall. */
  costAt(point: Point, terrain: Terrain): number;
  /** Gives at least each wall that meets the box, with the open ground on its left. */
  wallsIn(box: Bounds, terrain: Terrain, each: (ax: number, ay: number, bx: number, by: number) => void): void;
  /** The nearest place where the body fits, across any wall. */
  nearestPlace(point: Point, body: Body): Point | undefined;
  /**
   * Does one share, counted from 0, of the work on the whole map that a first long search for the body would do. It
   * changes no answer. Returns false, having done nothing, if there is no such share.
   */
  warmUp?(body: Body, share: number): boolean;
  /** It may stop seeking once the body's edge is within `range` of the goal. */
  findWay(from: Point, goal: Point, range: number, body: Body, sees: Sees): Way;
}
