// All that a grid's edits have left in it, and nothing that its searches have worked out.
import { CLOSED_STEPS } from "../../../assembly/grid/constants";
import { evenPlane, forEachUnusual, type Plane, packPlane } from "../../cells/plane";
import { INITIAL, type PlaneName } from "../../cells/plane-json";
import type { Lattice } from "../map/lattice";
import { RULES } from "../map/moves";
import { pack } from "../map/points";
import type { World } from "../map/world";
import type { GridOptions } from "../options";

export type Link = [fromX: number, fromY: number, toX: number, toY: number, cost: number];

export interface Contents extends Record<PlaneName, Plane> {
  width: number;
  height: number;
  rules: Required<Omit<GridOptions, "backend">>;
  links: Link[];
}

export function savedRulesOf({ rule, straightCost, diagonalCost }: Lattice): Contents["rules"] {
  return { diagonals: RULES[rule], straightCost, diagonalCost };
}

export function contentsOf(world: World): Contents {
  const layer = world.open();
  const { lattice } = world;
  const { width, height } = lattice;
  const closedStepsAt = (x: number, y: number): number => layer.flagsOf(lattice.cellAt(x, y)) & CLOSED_STEPS;
  return {
    width,
    height,
    rules: savedRulesOf(lattice),
    walls: packPlane(lattice, (x, y) => 1 - layer.openBit(lattice.cellAt(x, y))),
    costs: layer.costsAt ? packPlane(lattice, (x, y) => layer.costOf(lattice.cellAt(x, y))) : evenPlane(INITIAL.costs),
    terrain: world.kinds ? packPlane(lattice, (x, y) => world.kindAt(x, y)) : evenPlane(INITIAL.terrain),
    closedSteps: layer.flagsAt ? packPlane(lattice, closedStepsAt) : evenPlane(INITIAL.closedSteps),
    links: (world.links?.index.byStart ?? []).map(({ from, to, cost }) => {
      return [lattice.xOf(from), lattice.yOf(from), lattice.xOf(to), lattice.yOf(to), cost];
    }),
  };
}

/** `world` is new, and of the same size. */
export function restore(world: World, contents: Contents): void {
  // Costs come before walls, since setting a cost opens its cell.
  forEachUnusual(contents, contents.costs, INITIAL.costs, (x, y, cost) => world.setCost(x, y, cost));
  forEachUnusual(contents, contents.walls, INITIAL.walls, (x, y) => world.setOpen(x, y, false));
  forEachUnusual(contents, contents.terrain, INITIAL.terrain, (x, y, kind) => world.setKind(x, y, kind));
  forEachUnusual(contents, contents.closedSteps, INITIAL.closedSteps, (x, y, closed) => {
    for (let side = 0; side < 4; side++) if (closed & (1 << side)) world.setStep(x, y, side, false);
  });
  for (const [fromX, fromY, toX, toY, cost] of contents.links) world.addLink(pack(fromX, fromY), pack(toX, toY), cost);
}
