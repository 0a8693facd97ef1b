import { PAUSED, TRACE_LENGTH } from "../../../assembly/grid/constants";
import type { Point } from "../../geometry/shapes";
import type { Route } from "../input/request";
import type { Kernel } from "../kernel/kernel";
import { Overlay } from "../map/overlay";
import type { World } from "../map/world";
import { jobFor } from "../search/job";
import { Target } from "../search/target";

/** The route has no goals. */
export function movementRange(world: World, kernel: Kernel, route: Route): (Point & { cost: number })[] {
  const view = world.viewFor(route);
  const { layer } = view;
  const { lattice } = layer;
  const ground = view.ground();
  const cells: (Point & { cost: number })[] = [];
  const overlay = new Overlay(world, layer, route, route.start);
  try {
    const trip = { route, ground: overlay.groundOver(layer, ground, route), ignoresCosts: false };
    const run = kernel.begin(layer, jobFor(layer, trip, new Target(lattice, route, route.unitSize), "exact"));
    for (let outcome = PAUSED; outcome === PAUSED; ) {
      outcome = run.advance(layer, TRACE_LENGTH);
      for (let i = 0; i < run.expanded; i++) {
        const cell = run.traced(i);
        cells.push({ x: lattice.xOf(cell), y: lattice.yOf(cell), cost: run.costOf(cell) });
      }
    }
    return cells;
  } finally {
    layer.memory.open();
    overlay.toggle(layer);
  }
}
