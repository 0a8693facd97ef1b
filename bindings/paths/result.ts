import type { Point } from "../geometry/shapes";

/** A point of a path. */
export interface PathPoint extends Point {
  /** There only on a point that is reached by a link. */
  viaLink?: true;
}

/** The outcome of a search on a `Grid` (of points) or a `Graph` (of node ids). */
export interface PathResult<Node> {
  /** "limit" means that `maxExpansions` ran out before the answer was known. */
  status: "found" | "unreachable" | "limit";
  /** Every step, start first. Empty on failure, unless `partial` was asked for. */
  path: Node[];
  /** The cost of `path`; Infinity when it is empty. */
  cost: number;
  /** How many nodes the search expanded: a measure of work, which may differ between versions. */
  expanded: number;
}

export function noPath<Node>(status: PathResult<Node>["status"], expanded: number): PathResult<Node> {
  return { status, path: [], cost: Infinity, expanded };
}
