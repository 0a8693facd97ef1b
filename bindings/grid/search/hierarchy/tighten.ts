// Takes out the kinks that portals leave in a way. Round each, it tries the two plainest ways between a point before
// and a point after: slanting first, or slanting last.

import { NEVER } from "../../../../assembly/grid/constants";
import { LEAST_SHORT_CUT } from "../../../paths/tolerances";
import type { Layer } from "../../map/layer";
import { directionOf, STEP_X, STEP_Y } from "../../map/moves";
import { pack, packedX, packedY } from "../../map/points";
import type { Leg } from "./portal-search";

/** A shortcut is tried from this many steps before a portal to as many after, the longer first. */
const REACHES = [16, 6];

/** So many steps in one direction, and then so many in another. */
type Dogleg = readonly [direction: number, steps: number, direction: number, steps: number];

function costAlong(layer: Layer, points: readonly number[], first: number, last: number): number {
  const { lattice } = layer;
  const extra = lattice.diagonalCost - lattice.straightCost;
  let cost = 0;
  for (let i = first + 1; i <= last; i++) {
    // A diagonal step changes the lowest bit of both coordinates. Which it is cannot be predicted, so there is no
    // branch.
    const change = points[i] ^ points[i - 1];
    cost += (lattice.straightCost + extra * (change & (change >> 16) & 1)) * layer.costOf(lattice.cellOf(points[i]));
  }
  return cost;
}

/** Infinity if it is not below `limit`, or if a step is not legal. Few are below, so the steps are checked last. */
function costOfDogleg(layer: Layer, from: number, dogleg: Dogleg, limit: number): number {
  const { lattice } = layer;
  let cell = lattice.cellOf(from);
  let cost = 0;
  for (let part = 0; part < 4; part += 2) {
    const stepCells = lattice.neighbour(0, dogleg[part]);
    let sum = 0;
    for (let steps = dogleg[part + 1]; steps > 0; steps--) {
      cell += stepCells;
      sum += layer.costOf(cell);
    }
    cost += lattice.stepCost(dogleg[part]) * sum;
  }
  return cost < limit && isLegal(layer, from, dogleg) ? cost : Infinity;
}

function isLegal(layer: Layer, from: number, [first, firstSteps, second, secondSteps]: Dogleg): boolean {
  for (let step = 0, cell = layer.lattice.cellOf(from); step < firstSteps + secondSteps; step++) {
    const direction = step < firstSteps ? first : second;
    if (!((layer.exits(cell) >> direction) & 1)) return false;
    cell = layer.lattice.neighbour(cell, direction);
  }
  return true;
}

function slantingFirst(rule: number, from: number, to: number): Dogleg {
  const dx = packedX(to) - packedX(from);
  const dy = packedY(to) - packedY(from);
  const across = directionOf(dx < 0 ? -1 : 1, 0);
  const down = directionOf(0, dy < 0 ? -1 : 1);
  if (rule === NEVER) return [down, Math.abs(dy), across, Math.abs(dx)];
  const excess = Math.abs(dx) - Math.abs(dy);
  const slant = directionOf(STEP_X[across], STEP_Y[down]);
  return [slant, Math.min(Math.abs(dx), Math.abs(dy)), excess > 0 ? across : down, Math.abs(excess)];
}

/** Whether the steps from `first` to `last` were replaced by cheaper ones. */
function cutCorner(layer: Layer, points: number[], first: number, last: number): boolean {
  const limit = costAlong(layer, points, first, last) * (1 - LEAST_SHORT_CUT);
  const early = slantingFirst(layer.rule, points[first], points[last]);
  const late: Dogleg = [early[2], early[3], early[0], early[1]];
  const earlyCost = costOfDogleg(layer, points[first], early, limit);
  const isLate = costOfDogleg(layer, points[first], late, Math.min(limit, earlyCost)) < earlyCost;
  if (!isLate && earlyCost === Infinity) return false;
  const dogleg = isLate ? late : early;
  // A dogleg has the fewest steps that there can be, so it fits.
  let at = first;
  for (let part = 0; part < 4; part += 2) {
    const step = pack(0, STEP_Y[dogleg[part]]) + STEP_X[dogleg[part]];
    for (let steps = dogleg[part + 1]; steps > 0; steps--, at++) points[at + 1] = points[at] + step;
  }
  if (at < last) points.splice(at + 1, last - at);
  return true;
}

export function tighten(layer: Layer, { points, joints }: Leg): void {
  // From the end, so that what is taken out moves no joint that is still to come.
  for (let index = joints.length - 1; index >= 0; index--) {
    for (const reach of REACHES) {
      const last = Math.min(joints[index] + reach, points.length - 1);
      const first = Math.max(joints[index] - reach, 0);
      if (first < last && cutCorner(layer, points, first, last)) break;
    }
  }
}
