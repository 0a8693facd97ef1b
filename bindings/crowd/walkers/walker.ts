import { ROW_LENGTH, TAG_LENGTH } from "../../../assembly/crowd/constants";
import type { Point } from "../../geometry/shapes";
import type { Body, Terrain } from "../ground/ground";
import type { Waypoint } from "../routes/waypoint";

/** What an agent is doing about its order. */
export type AgentStatus = "idle" | "moving" | "arrived" | "unreachable";

/**
 * What a walker waits for the planner to give it: a first route to its goal; a way back to its waypoint, which a wall
 * now hides; a way round posts; or a route that takes in the latest edits and moves of its leader.
 */
export type Need = "nothing" | "route" | "rejoin" | "detour" | "refresh";

export const NO_RANGE = -1;

/** One goal, and all who are sent to it. */
export class Order {
  /** Orders are counted, and an earlier one outranks a later. */
  readonly serial: number;
  /** The goal, unless it has a leader. */
  readonly x: number;
  readonly y: number;
  readonly leader: Walker | undefined;
  readonly range: number;
  /** At first the earlier order has more. */
  precedence: number;
  /** It has been given again to one that was still on its way. */
  isRepeated = false;
  size = 0;
  /** The sums of the squares of the radii: of all its walkers, and of those that have gathered. */
  area = 0;
  gatheredArea = 0;

  constructor(serial: number, goal: Point, leader: Walker | undefined, range: number) {
    this.serial = serial;
    this.precedence = -serial;
    this.x = goal.x;
    this.y = goal.y;
    this.leader = leader;
    this.range = range;
  }
}

/** The part of an agent that the kernel does not need. Its clocks count the radii that it could have walked. */
export class Walker implements Body {
  readonly id: number;
  /** Where its state starts in the store's `rows` and `tags`. */
  readonly row: number;
  readonly tag: number;
  readonly radius: number;
  readonly terrain: Terrain;
  status: AgentStatus = "idle";
  steerX = 0;
  steerY = 0;
  /** Where it is going to get out of a wall or, on an errand, out of another's way. */
  exit: Point | undefined = undefined;
  errandClock = 0;
  followers: Set<Walker> | undefined = undefined;

  order: Order | undefined = undefined;
  waypoint: Waypoint | undefined = undefined;
  need: Need = "nothing";
  /** Where the goal was when its route was found. */
  plannedX = 0;
  plannedY = 0;
  /** The map has been edited since then. */
  isOutdated = false;
  /** Posts are why its route falls short. */
  isBlocked = false;
  /** Its route goes round posts, or ends at them. */
  isOnDetour = false;
  /** Its goal has moved a little since its last check, as when a game sends it to a cursor or a player each frame. */
  isDragged = false;
  /** Its place across its group, from 0 to 1. It makes for the turn itself once that place has been hidden. */
  lane = 0;
  hasLostLane = false;

  /** It has stopped for its order, this far from the end of its route. */
  isResting = false;
  restDistance = 0;
  /** It is walking back to where it was shoved from. */
  isReturning = false;
  /** How often it has done so since one with a new order shoved it. */
  returns = 0;

  /** Until it next looks whether its way is clear. */
  lookClock = 0;
  /** Until it next checks its progress or, at rest, whether it has been shoved away. */
  checkClock = 0;
  /** Where it was at the last check, and how much of its route was left. */
  checkedX = 0;
  checkedY = 0;
  checkedRest = Infinity;
  /** How many checks in a row it has failed. */
  stalls = 0;
  /** At how many in a row it was giving way. */
  waits = 0;
  /** At how many of those that it failed it was pressing on another. */
  blockedChecks = 0;
  /** For how many more it goes before those of its own rank. */
  turnChecks = 0;
  hasSoughtDetour = false;

  /** The patch of walls that it is in, which is a cache. */
  patchColumn = 0;
  patchRow = 0;
  patchSide = 0;
  patchGeneration = -1;

  constructor(id: number, radius: number, terrain: Terrain) {
    this.id = id;
    this.row = id * ROW_LENGTH;
    this.tag = id * TAG_LENGTH;
    this.radius = radius;
    this.terrain = terrain;
  }
}
