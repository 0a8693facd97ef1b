// Turns what a search left behind into points.
import {
  ANY_MOVE,
  CORRIDOR_SHIFT,
  DIRECTION,
  NEVER,
  NONE,
  ROW_SHIFT,
  VIA_LINK,
} from "../../../assembly/grid/constants";
import { lowestBit } from "../../common/bits";
import type { PathPoint } from "../../paths/result";
import type { Run } from "../kernel/kernel";
import type { Layer } from "../map/layer";
import { linkCost } from "../map/links";
import { directionOf, STEP_X, STEP_Y } from "../map/moves";
import { pack, packedX, packedY } from "../map/points";

/** In a list of corners, this follows one that is reached by a link. No cell packs to it. */
const BY_LINK = -1;

export interface Way {
  path: PathPoint[];
  cost: number;
}

/** What a path costs, added up from its start. `evenCost` is that of every cell entered, or 0 to look each up. */
export function costOfPath(layer: Layer, path: readonly PathPoint[], evenCost: number, turnCost: number): number {
  const { lattice } = layer;
  let cost = 0;
  let heading = ANY_MOVE;
  for (let i = 1; i < path.length; i++) {
    const from = path[i - 1];
    const to = path[i];
    const cell = lattice.cellAt(to.x, to.y);
    if (to.viaLink) {
      cost += linkCost(layer.links, lattice.cellAt(from.x, from.y), cell);
      heading = ANY_MOVE;
      continue;
    }
    const direction = directionOf(to.x - from.x, to.y - from.y);
    cost += lattice.stepCost(direction) * (evenCost || layer.costOf(cell));
    if (heading !== direction && heading !== ANY_MOVE) cost += turnCost;
    heading = direction;
  }
  return cost;
}

/** The path to `end`, from the labels that a search which counts turns left. */
export function readLabels(run: Run, layer: Layer, end: number): PathPoint[] {
  const path: PathPoint[] = [];
  for (let index = end; index !== NONE; ) {
    const { item, next } = run.label(index);
    const x = layer.lattice.xOf(item >> 4);
    const y = layer.lattice.yOf(item >> 4);
    path.push((item & DIRECTION) === ANY_MOVE && next !== NONE ? { x, y, viaLink: true } : { x, y });
    index = next;
  }
  return path.reverse();
}

/**
 * Walks a corridor, where each cell has one way on, and adds its bends to `corners`, last first. Returns its length.
 */
function addBends(layer: Layer, from: number, firstDirection: number, end: number, corners: number[]): number {
  const { lattice } = layer;
  const first = corners.length;
  let direction = firstDirection;
  let x = packedX(from);
  let y = packedY(from);
  let length = 1;
  for (; ; length++) {
    x += STEP_X[direction];
    y += STEP_Y[direction];
    const cell = lattice.cellAt(x, y);
    if (cell === end) break;
    const next = lowestBit(lattice.moveTable[(direction << ROW_SHIFT) | layer.neighbourhood(cell)]);
    if (next !== direction) corners.push(pack(x, y));
    direction = next;
  }
  for (let i = first, j = corners.length - 1; i < j; i++, j--) [corners[i], corners[j]] = [corners[j], corners[i]];
  return length;
}

/** Goes back from the end, to list the corners, last first. Returns the length of the path. */
function listCorners(run: Run, layer: Layer, start: number, end: number, corners: number[]): number {
  const { lattice } = layer;
  let length = 1;
  for (let corner = lattice.pointOf(end); corner !== start; ) {
    const cell = lattice.cellOf(corner);
    const mark = run.markOf(cell);
    const parent = run.parentOf(cell);
    const corridor = (mark >> CORRIDOR_SHIFT) & 7;
    const dx = Math.abs(packedX(corner) - packedX(parent));
    const dy = Math.abs(packedY(corner) - packedY(parent));
    corners.push(corner);
    if (mark & VIA_LINK) {
      corners.push(BY_LINK);
      length++;
    } else if (corridor > 0) length += addBends(layer, parent, corridor - 1, cell, corners);
    else length += lattice.rule === NEVER ? dx + dy : Math.max(dx, dy);
    corner = parent;
  }
  return length;
}

/**
 * The path to `end`, from the parents that A* or jumps left. A parent may be many cells away, and the leg from it runs
 * diagonally first, or vertically on a 4-way grid.
 */
export function readNodes(run: Run, layer: Layer, start: number, end: number, evenCost: number): Way {
  const corners: number[] = [];
  const path = new Array<PathPoint>(listCorners(run, layer, start, end, corners));
  const fourWay = layer.rule === NEVER;
  const straightCost = layer.lattice.straightCost * evenCost;
  const diagonalCost = layer.lattice.diagonalCost * evenCost;
  // On even ground with no links, the cost is known without a second pass.
  let isPriced = evenCost > 0;
  let cost = 0;
  let x = packedX(start);
  let y = packedY(start);
  let filled = 0;
  path[filled++] = { x, y };
  for (let i = corners.length - 1; i >= 0; i--) {
    if (corners[i] === BY_LINK) {
      i--;
      x = packedX(corners[i]);
      y = packedY(corners[i]);
      path[filled++] = { x, y, viaLink: true };
      isPriced = false;
    }
    const toX = packedX(corners[i]);
    const toY = packedY(corners[i]);
    const dx = toX > x ? 1 : -1;
    const dy = toY > y ? 1 : -1;
    while (!fourWay && x !== toX && y !== toY) {
      x += dx;
      y += dy;
      cost += diagonalCost;
      path[filled++] = { x, y };
    }
    while (y !== toY) {
      y += dy;
      cost += straightCost;
      path[filled++] = { x, y };
    }
    while (x !== toX) {
      x += dx;
      cost += straightCost;
      path[filled++] = { x, y };
    }
  }
  return { path, cost: isPriced ? cost : costOfPath(layer, path, evenCost, 0) };
}
