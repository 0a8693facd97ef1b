import { EXHAUSTED, FOUND, PAUSED, TRACE_LENGTH, VIA_LINK } from "../../../assembly/grid/constants";
import { type MovementRange, withPaths } from "../../cells/movement-range";
import type { Point } from "../../geometry/shapes";
import type { Request } from "../input/request";
import type { Kernel } from "../kernel/kernel";
import { boxNear, holds } from "../map/boxes";
import { pack, packedX, packedY, type Size } from "../map/points";
import type { World } from "../map/world";
import { Context } from "../search/context";
import { DIJKSTRA } from "../search/methods";
import { contextWithinLimit } from "../search/nearby";
import { inputFor } from "../search/run-input";

/** The positions at which the unit covers one of the cells, of those that are not under it at the start. */
function positionsOver(size: Size, cells: readonly number[], { start, unitSize }: Request): number[] {
  const under = boxNear(size, start, 0, unitSize - 1);
  const positions = new Set<number>();
  for (const cell of cells) {
    if (holds(under, packedX(cell), packedY(cell))) continue;
    const { left, top, right, bottom } = boxNear(size, cell, unitSize - 1, 0);
    for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) positions.add(pack(x, y));
  }
  return [...positions];
}

/**
 * The cells that Dijkstra's search comes to. The positions that end a move are given to it as goals. When it finds one, that
 * is listed and closed unexpanded, and the search goes on.
 */
export function movementRange(
  world: World,
  kernel: Kernel,
  request: Request,
  stopAt: readonly number[],
): MovementRange {
  const context = contextWithinLimit(world, kernel, request) ?? new Context(world, kernel, request);
  const { layer } = context;
  const { lattice } = layer;
  const cells: (Point & { cost: number })[] = [];
  const ways = { points: [] as number[], befores: [] as number[], linked: new Set<number>() };
  context.overlay.during(layer, () => {
    const goal = stopAt.length > 0 ? context.goalAt(positionsOver(lattice, stopAt, request)) : context.goal;
    // With no estimate, there is no use for bounds on one.
    const run = kernel.begin(layer, { ...inputFor(context, goal, DIJKSTRA), lowerBounds: [] });
    const list = (cell: number): void => {
      const x = lattice.xOf(cell);
      const y = lattice.yOf(cell);
      cells.push({ x, y, cost: run.costOf(cell) });
      ways.points.push(pack(x, y));
      ways.befores.push(run.parentOf(cell));
      if (layer.linkCount > 0 && run.markOf(cell) & VIA_LINK) ways.linked.add(pack(x, y));
    };
    for (let status = PAUSED; status !== EXHAUSTED; ) {
      status = run.advance(layer, TRACE_LENGTH);
      for (let i = 0; i < run.expanded; i++) list(run.traced(i));
      if (status !== FOUND) continue;
      list(run.found());
      run.close(run.found());
    }
  });
  return withPaths(cells, lattice, ways);
}
