// The stored form of a crowd. docs/saving.md describes it.
import * as kernel from "../../../assembly/crowd/constants";

export const VERSION = 1;

/** JSON has no infinite number, so that is a word. */
export type Stored = number | "Infinity";

/** What `Crowd.toJSON` gives. It opens in every later version. */
export interface CrowdJSON {
  /** What kind of document this is. */
  format: "gamestruct/crowd";
  /** Of the format, not of the package. */
  version: number;
  /** The kind of map that it is for, and a grid's size. */
  map: string;
  /** Only on a grid. */
  cellSize?: number;
  /** In order of id. Each has its own values and what it is doing; one that is left out has its default. */
  agents: Record<string, unknown>[];
  /** Agents name these by their places in the lists. */
  orders: Record<string, unknown>[];
  /** The turns of the routes. Each comes after the next on its route. */
  waypoints: Record<string, unknown>[];
  /** What the next step has yet to see to. */
  planner: Record<string, unknown>;
}

/** A number that a save holds: its name there, the value for which it is left out, and its least and greatest. */
export type Field<Name extends string = string> = readonly [name: Name, usual: number, least: number, most: number];

const HUGE = 1e30;

/** The numbers of an agent's row that change as it walks, each with its place. */
export function rowFields(): [number, Field][] {
  return [
    [kernel.VELOCITY_X, ["vx", 0, -HUGE, HUGE]],
    [kernel.VELOCITY_Y, ["vy", 0, -HUGE, HUGE]],
    [kernel.WISH_X, ["wishX", 0, -HUGE, HUGE]],
    [kernel.WISH_Y, ["wishY", 0, -HUGE, HUGE]],
    [kernel.DRIVE_X, ["driveX", 0, -HUGE, HUGE]],
    [kernel.DRIVE_Y, ["driveY", 0, -HUGE, HUGE]],
    [kernel.COURSE_X, ["courseX", 0, -2, 2]],
    [kernel.COURSE_Y, ["courseY", 0, -2, 2]],
    [kernel.AHEAD, ["ahead", Infinity, 0, Infinity]],
    [kernel.OWN_RANK, ["ownRank", 0, 0, HUGE]],
    [kernel.RANK, ["rank", 0, 0, HUGE]],
    [kernel.CLAIM, ["claim", 0, 0, HUGE]],
    [kernel.PAUSE, ["pause", 0, 0, Infinity]],
  ];
}

/** The flags that last from one substep to the next, by their names in a save. */
export function flagNames() {
  return {
    awake: kernel.AWAKE,
    escaping: kernel.ESCAPING,
    ignoresWalls: kernel.IGNORES_WALLS,
    hasTurn: kernel.HAS_TURN,
    gathered: kernel.GATHERED,
    insists: kernel.INSISTS,
    steered: kernel.STEERED,
    givesWay: kernel.GIVES_WAY,
    byMate: kernel.BY_MATE,
    byPost: kernel.BY_POST,
    byPosts: kernel.BY_POSTS,
  };
}

/** These go by their names in `Walker`. */
export function walkerFields() {
  return [
    ["steerX", 0, -Number.MAX_VALUE, Number.MAX_VALUE],
    ["steerY", 0, -Number.MAX_VALUE, Number.MAX_VALUE],
    ["plannedX", 0, -HUGE, HUGE],
    ["plannedY", 0, -HUGE, HUGE],
    ["errandClock", 0, 0, HUGE],
    ["lane", 0, 0, 1],
    ["restDistance", 0, 0, HUGE],
    ["returns", 0, 0, HUGE],
    ["lookClock", 0, -HUGE, HUGE],
    ["checkClock", 0, -HUGE, HUGE],
    ["checkedX", 0, -HUGE, HUGE],
    ["checkedY", 0, -HUGE, HUGE],
    ["checkedRest", Infinity, 0, Infinity],
    ["stalls", 0, 0, HUGE],
    ["turnChecks", 0, 0, HUGE],
    ["waits", 0, 0, HUGE],
    ["blockedChecks", 0, 0, HUGE],
  ] as const satisfies Field[];
}

export const WALKER_SWITCHES = [
  "isOutdated",
  "isBlocked",
  "isOnDetour",
  "isDragged",
  "hasLostLane",
  "isResting",
  "isReturning",
  "hasSoughtDetour",
] as const;

/** These go by their names in `Waypoint`. */
export const WAYPOINT_NUMBERS = ["onwardX", "onwardY", "gateX", "gateY"] as const;
