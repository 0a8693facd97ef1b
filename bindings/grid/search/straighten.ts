// For `straight`: replaces stretches of a path by the steps of a straight line, wherever those are legal and as cheap.

import { NEVER } from "../../../assembly/grid/constants";
import type { Point } from "../../geometry/shapes";
import { farthestSkip } from "../../paths/farthest";
import type { PathPoint } from "../../paths/result";
import { STRAIGHT_SLACK } from "../../paths/tolerances";
import type { Layer } from "../map/layer";
import { directionOf } from "../map/moves";
import { costOfPath } from "./read-path";

/** The cells after `from` on the line to `to`, or undefined if a step is not legal or they cost more than `limit`. */
function lineTo(layer: Layer, from: Point, to: Point, limit: number): Point[] | undefined {
  const { lattice } = layer;
  const across = Math.abs(to.x - from.x);
  const down = Math.abs(to.y - from.y);
  const fourWay = lattice.rule === NEVER;
  const steps = fourWay ? across + down : Math.max(across, down);
  const line: Point[] = [];
  let last = from;
  let cost = 0;
  for (let step = 1; step <= steps; step++) {
    const goneAcross = Math.round((step * across) / steps);
    const goneDown = fourWay ? step - goneAcross : Math.round((step * down) / steps);
    const next = {
      x: from.x + (to.x < from.x ? -goneAcross : goneAcross),
      y: from.y + (to.y < from.y ? -goneDown : goneDown),
    };
    const direction = directionOf(next.x - last.x, next.y - last.y);
    cost += lattice.stepCost(direction) * layer.costOf(lattice.cellAt(next.x, next.y));
    if (cost > limit || !((layer.exits(lattice.cellAt(last.x, last.y)) >> direction) & 1)) return undefined;
    line.push(next);
    last = next;
  }
  return line;
}

/** Straightens the steps from `first` to `last`: by one line if it can, and else by lines that are each long. */
function addStretch(layer: Layer, path: readonly PathPoint[], first: number, last: number, result: PathPoint[]): void {
  for (let from = first; from < last; ) {
    let line: Point[] = [path[from + 1]];
    const canSkipTo = (to: number): boolean => {
      const longer = lineTo(
        layer,
        path[from],
        path[to],
        costOfPath(layer, path.slice(from, to + 1), 0, 0) * STRAIGHT_SLACK,
      );
      line = longer ?? line;
      return longer !== undefined;
    };
    from = from === first && canSkipTo(last) ? last : farthestSkip(from, last, canSkipTo);
    for (const point of line) result.push(point);
  }
}

export function straighten(layer: Layer, path: readonly PathPoint[]): PathPoint[] {
  const result: PathPoint[] = [];
  for (let first = 0, last = 0; last < path.length; last++) {
    if (last + 1 < path.length && !path[last + 1].viaLink) continue;
    result.push(path[first]);
    addStretch(layer, path, first, last, result);
    first = last + 1;
  }
  return result;
}
