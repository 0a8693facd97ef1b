import { PAUSED, TRACE_LENGTH } from "../../../assembly/grid/constants";
import type { Point } from "../../geometry/shapes";
import type { Request } from "../input/request";
import type { Kernel } from "../kernel/kernel";
import type { World } from "../map/world";
import { Context } from "../search/context";
import { DIJKSTRA } from "../search/methods";
import { contextWithinLimit } from "../search/nearby";
import { inputFor } from "../search/run-input";

/** The cells that Dijkstra's search expands for a request with no goals. */
export function movementRange(world: World, kernel: Kernel, request: Request): (Point & { cost: number })[] {
  const context = contextWithinLimit(world, kernel, request) ?? new Context(world, kernel, request);
  const { layer } = context;
  const { lattice } = layer;
  return context.overlay.during(layer, () => {
    const cells: (Point & { cost: number })[] = [];
    const run = kernel.begin(layer, inputFor(context, context.goal, DIJKSTRA));
    for (let status = PAUSED; status === PAUSED; ) {
      status = run.advance(layer, TRACE_LENGTH);
      for (let i = 0; i < run.expanded; i++) {
        const cell = run.traced(i);
        cells.push({ x: lattice.xOf(cell), y: lattice.yOf(cell), cost: run.costOf(cell) });
      }
    }
    return cells;
  });
}
