import type { Tile } from "./tile";

/** A point that a path starts at or turns at, with how the latest search came to it. */
export class Corner {
  readonly tile: Tile;
  /** One of the polygons round it. */
  readonly polygon: number;
  readonly x: number;
  readonly y: number;
  // The unit directions from it along its walls. Open ground lies to the right of the first, and to the left of the second.
  readonly firstX: number;
  readonly firstY: number;
  readonly secondX: number;
  readonly secondY: number;
  /** What it sees on turning toward each of those walls, once that has been asked. */
  firstView: View | undefined = undefined;
  secondView: View | undefined = undefined;

  /** The search for which the rest holds. */
  search = 0;
  cost = Infinity;
  parent: Corner | undefined = undefined;
  isExpanded = false;

  constructor(tile: Tile, polygon: number, x: number, y: number, walls: readonly number[], at: number) {
    this.tile = tile;
    this.polygon = polygon;
    this.x = x;
    this.y = y;
    this.firstX = walls[at];
    this.firstY = walls[at + 1];
    this.secondX = walls[at + 2];
    this.secondY = walls[at + 3];
  }

  /** A path that comes along dx, dy can only turn round it if both its walls lie to one side, give or take `slack`. */
  isTangent(dx: number, dy: number, slack: number): boolean {
    const first = dx * this.firstY - dy * this.firstX;
    const second = dx * this.secondY - dy * this.secondX;
    return Math.min(first, second) >= -slack || Math.max(first, second) <= slack;
  }
}

/** The part of an edge that a root sees, between two rays from it. It leads out of the edge's polygon. */
export interface Interval {
  readonly root: Corner;
  readonly tile: Tile;
  readonly edge: number;
  readonly rightX: number;
  readonly rightY: number;
  readonly leftX: number;
  readonly leftY: number;
}

/** What a corner sees on one side, in the directions that a taut path can leave it by. */
export interface View {
  /** False if it sees too far for that to be worth keeping. Its lists are then empty. */
  readonly isWhole: boolean;
  /** Those that a path could turn at next, from the wall outward. */
  readonly corners: Corner[];
  /** For each: the cosine of its angle from the wall, and its distance. */
  readonly measures: number[];
  /** Those that were looked at. */
  readonly tiles: Tile[];
  /** The last version of the layer in which none of those was stale. */
  version: number;
}
