import { lowestBit } from "../common/bits";
import type { PathResult } from "../common/path-result";
import type { Point } from "../common/shapes";
import { CORRIDOR_SHIFT, FOUND, PAUSED, type Searcher } from "./kernel";
import { moveTable, NEVER, STEP_X, STEP_Y } from "./moves";
import { pack, packedX, packedY } from "./points";
import type { Query } from "./query";
import type { Terrain } from "./terrain";
import { neighbourhood } from "./ts-kernel/terrain";

export function noPath(status: "unreachable" | "limit", expanded: number): PathResult<Point> {
  return { status, path: [], cost: Infinity, expanded };
}

/** Walks a corridor, where each cell has one way on, and adds its bends to `corners`, last first. Returns its length. */
function addBends(terrain: Terrain, from: number, firstDirection: number, end: number, corners: number[]): number {
  const { view, stride } = terrain;
  const table = moveTable(terrain.rule);
  const first = corners.length;
  let direction = firstDirection;
  let x = packedX(from);
  let y = packedY(from);
  let length = 1;
  for (; ; length++) {
    x += STEP_X[direction];
    y += STEP_Y[direction];
    const cell = terrain.cellAt(x, y);
    if (cell === end) break;
    const next = lowestBit(table[(direction << 9) | neighbourhood(view, stride, cell)]);
    if (next !== direction) corners.push(pack(x, y));
    direction = next;
  }
  for (let i = first, j = corners.length - 1; i < j; i++, j--) [corners[i], corners[j]] = [corners[j], corners[i]];
  return length;
}

/** Turns what a search left in `searcher` into its result. */
export function readPath(
  searcher: Searcher,
  terrain: Terrain,
  query: Query,
  outcome: number,
  expanded: number,
): PathResult<Point> {
  const failure = outcome === PAUSED ? "limit" : "unreachable";
  if (outcome !== FOUND && !query.partial) return noPath(failure, expanded);
  const fourWay = terrain.rule === NEVER;

  // Back from the end, to list the corners and count the steps.
  const corners: number[] = [];
  let x = terrain.xOf(searcher.end);
  let y = terrain.yOf(searcher.end);
  let length = 1;
  for (let corner = pack(x, y); corner !== query.start; ) {
    corners.push(corner);
    const cell = terrain.cellAt(x, y);
    const corridor = (searcher.markOf(cell) >> CORRIDOR_SHIFT) & 7;
    corner = searcher.parentOf(cell);
    const dx = Math.abs(x - packedX(corner));
    const dy = Math.abs(y - packedY(corner));
    if (corridor > 0) length += addBends(terrain, corner, corridor - 1, cell, corners);
    else length += fourWay ? dx + dy : Math.max(dx, dy);
    x = packedX(corner);
    y = packedY(corner);
  }

  // Forward again. Each leg runs diagonally first, or vertically on a 4-way grid.
  const path = new Array<Point>(length);
  const straightCost = terrain.straightCost * query.evenCost;
  const diagonalCost = terrain.diagonalCost * query.evenCost;
  let evenTotal = 0;
  let filled = 0;
  path[filled++] = { x, y };
  for (let i = corners.length - 1; i >= 0; i--) {
    const toX = packedX(corners[i]);
    const toY = packedY(corners[i]);
    const dx = toX > x ? 1 : -1;
    const dy = toY > y ? 1 : -1;
    while (!fourWay && x !== toX && y !== toY) {
      x += dx;
      y += dy;
      evenTotal += diagonalCost;
      path[filled++] = { x, y };
    }
    while (y !== toY) {
      y += dy;
      evenTotal += straightCost;
      path[filled++] = { x, y };
    }
    while (x !== toX) {
      x += dx;
      evenTotal += straightCost;
      path[filled++] = { x, y };
    }
  }
  const cost = query.method === "jps" ? evenTotal : searcher.costOf(searcher.end);
  return { status: outcome === FOUND ? "found" : failure, path, cost, expanded };
}
