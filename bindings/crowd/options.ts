// The arguments of a crowd's calls, and their checks.
import type { BackendOptions } from "../backend/choice";
import { readCostTable } from "../cells/costs";
import { checkObject, rejectNumber, rejectType } from "../common/checks";
import type { Point } from "../geometry/shapes";
import type { Grid } from "../grid/grid";
import { type GridInside, gridInsides } from "../grid/map/inside";
import { GridGround } from "./ground/grid-ground";
import type { Ground, Terrain } from "./ground/ground";
import { type CrowdMesh, isMesh, NavMeshGround } from "./ground/mesh-ground";
import { OpenGround } from "./ground/open-ground";
import type { Traits } from "./walkers/roster";

/** Taken by `new Crowd`. */
export interface CrowdOptions extends BackendOptions {
  /** On a grid, the side of a cell in the game's units. Default: 1. */
  cellSize?: number;
}

/** Taken by `Crowd.add`. */
export interface AgentOptions extends Point {
  /** Above 0. Those of one crowd may differ by up to a hundred times. */
  radius: number;
  /** In units a second, and at most 10,000 radii. */
  speed: number;
  /** In units a second, each second. Default: no limit. */
  acceleration?: number;
  /** The lighter gives way more, and Infinity is never pushed. Default: the square of the radius. */
  mass?: number;
  /** On a grid, as for `Grid.findPath`. It is copied. */
  terrainCosts?: Readonly<Record<number, number>>;
}

/** Taken by `Crowd.moveTo`. */
export interface MoveToOptions {
  /** They stop once their edge is this near the goal, or its edge. */
  range?: number;
}

// Within these, no square of a length overflows or vanishes.
const MAX_LENGTH = 1e12;
const MIN_LENGTH = 1e-9;
/** A step is cut into substeps by the hastiest agent, so this bounds its time. */
const MAX_RADII_PER_SECOND = 10_000;
const PLAIN_TERRAIN: Terrain = { costs: {}, table: [], key: "", wallsKey: "" };

export function checkCoordinate(name: string, value: number): number {
  const isValid = typeof value === "number" && Math.abs(value) <= MAX_LENGTH;
  // Adding 0 turns -0 into 0, as a save would.
  return isValid ? value + 0 : rejectNumber(name, value, "a finite number, from -1e12 to 1e12");
}

export function readPoint(name: string, point: Point): Point {
  const { x, y } = checkObject(name, point);
  return { x: checkCoordinate(`${name}.x`, x), y: checkCoordinate(`${name}.y`, y) };
}

export function checkLength(name: string, value: number): number {
  const isValid = typeof value === "number" && value >= MIN_LENGTH && value <= MAX_LENGTH;
  return isValid ? value : rejectNumber(name, value, "a number above 0, from 1e-9 to 1e12");
}

export function checkSpeed(speed: number, radius: number): number {
  const most = MAX_RADII_PER_SECOND * radius;
  const isValid = typeof speed === "number" && speed >= 0 && speed <= most;
  return isValid ? speed + 0 : rejectNumber("speed", speed, `a number from 0 to ${most}, which is 10,000 radii`);
}

export function checkAboveZero(name: string, value: number): number {
  return typeof value === "number" && value > 0 ? value : rejectNumber(name, value, "a number above 0, or Infinity");
}

function readTerrain(costs: AgentOptions["terrainCosts"], ground: Ground): Terrain {
  if (costs === undefined) return PLAIN_TERRAIN;
  const table = readCostTable(costs);
  if (ground.grain === 0) rejectType("terrainCosts", costs, `left out on ${ground.description}, as it needs a grid`);
  const entries = table.flatMap((kind, at) => (at % 2 === 0 ? [[kind, table[at + 1]]] : []));
  const barred = entries.filter(([, factor]) => factor === Infinity);
  return { costs: Object.fromEntries(entries), table, key: `${table}`, wallsKey: `${barred}` };
}

export function readTraits(options: AgentOptions, ground: Ground): Traits {
  const { x, y, speed, acceleration = Infinity, terrainCosts } = options;
  const radius = checkLength("radius", options.radius);
  const { mass = radius * radius } = options;
  return {
    x: checkCoordinate("x", x),
    y: checkCoordinate("y", y),
    radius,
    speed: checkSpeed(speed, radius),
    acceleration: checkAboveZero("acceleration", acceleration),
    mass: checkAboveZero("mass", mass),
    terrain: readTerrain(terrainCosts, ground),
  };
}

export function readGround(map: Grid | CrowdMesh | undefined, cellSize: number | undefined): Ground {
  const inside = map && (gridInsides.get(map) as GridInside<Grid> | undefined);
  if (inside)
    return new GridGround(map as Grid, inside, cellSize === undefined ? 1 : checkLength("cellSize", cellSize));
  if (map !== undefined && !(typeof map === "object" && map !== null && isMesh(map))) {
    rejectType("map", map, "a Grid, a NavMesh, or undefined for open ground");
  }
  if (cellSize !== undefined) checkLength("cellSize", cellSize);
  return map ? new NavMeshGround(map as CrowdMesh) : new OpenGround();
}
