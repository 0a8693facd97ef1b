import { ARRIVED_BY_LINK } from "../../../assembly/grid/constants";
import { type GoalRequest, MAX_SIDE } from "../input/request";
import type { FloodInput, FloodResult, Kernel } from "../kernel/kernel";
import { boxRound, wholeOf, widened } from "../map/boxes";
import type { Layer } from "../map/layer";
import { Overlay } from "../map/overlay";
import { pack } from "../map/points";
import type { Unit } from "../map/unit";
import { cellsFor } from "../map/unit-cells";
import { Window } from "../map/window";
import type { World } from "../map/world";
import { Goal } from "../search/goal";
import { Field, type FlowField } from "./field";
import { MapCopy } from "./map-copy";
import { leadOffWalls } from "./off-walls";

type Seeds = Omit<FloodInput, "params">;

export interface FieldRequest extends GoalRequest {
  readonly maxCost: number;
  readonly goalCosts: readonly number[];
}

/** Each position in range of a goal, at the cost of the cheapest such goal. */
function seedsInRange(world: World, goal: Goal, goalCosts: readonly number[]): Seeds {
  const { reach } = goal;
  const window = new Window(widened(world.lattice, boxRound(goal.points), reach + goal.span, reach));
  const isSeed = new Uint8Array(window.places);
  const cells = cellsFor(world, [], []);
  const seeds: number[] = [];
  const seedTotals: number[] = [];
  for (const index of goal.points.map((_, each) => each).sort((a, b) => goalCosts[a] - goalCosts[b])) {
    const point = goal.points[index];
    goal.eachRow(point, (y, left, right) => {
      for (let x = left, place = window.placeOf(x, y); x <= right; x++, place++) {
        if (isSeed[place] || (goal.needsSight && !goal.seesGoal(cells, point, x, y))) continue;
        isSeed[place] = 1;
        seeds.push(pack(x, y));
        seedTotals.push(goalCosts[index]);
      }
    });
  }
  return { seeds, seedTotals };
}

/**
 * The flood only notes that a way starts with a link. This finds where each such link ends. Rounding can hide the cost
 * of a tiny link, so one between equal totals is only taken once its end has a way on; otherwise two could lead to each
 * other.
 */
function findLinkEnds(layer: Layer, window: Window, { totals, arrivals }: FloodResult): Map<number, number> {
  const { lattice } = layer;
  const placeOf = (cell: number): number => window.placeOf(lattice.xOf(cell), lattice.yOf(cell));
  const ends = new Map<number, number>();
  const isOpenQuestion = (place: number): boolean => arrivals[place] === ARRIVED_BY_LINK && !ends.has(place);
  let candidates = layer.links.filter(
    ({ from, to, cost }) => layer.openBit(to) && totals[placeOf(to)] + cost === totals[placeOf(from)],
  );
  for (let before = -1; ends.size > before; ) {
    before = ends.size;
    candidates = candidates.filter(({ from }) => isOpenQuestion(placeOf(from)));
    for (const { from, to } of candidates) {
      const leadsOn = totals[placeOf(to)] < totals[placeOf(from)] || !isOpenQuestion(placeOf(to));
      if (leadsOn && isOpenQuestion(placeOf(from))) ends.set(placeOf(from), lattice.pointOf(to));
    }
  }
  return ends;
}

export function flowField(world: World, kernel: Kernel, request: FieldRequest, unit: Unit): FlowField {
  const { lattice } = world;
  const { goals, goalCosts, maxCost } = request;
  const goal = new Goal(lattice, request, unit.unitSize);
  const { seeds, seedTotals } = goal.hasRange
    ? seedsInRange(world, goal, goalCosts)
    : { seeds: goals, seedTotals: goalCosts };
  const view = world.viewFor(unit);
  const { layer } = view;
  const ground = view.ground();
  const leastTotal = goalCosts.reduce((least, cost) => Math.min(least, cost), goalCosts[0] ?? 0);
  const mostTotal = goalCosts.reduce((most, cost) => Math.max(most, cost), leastTotal);
  const leastStep = lattice.straightCost * ground.least;
  // A large unit on a wall may pay less than any open position costs, but only until it is off the wall.
  const steps = Math.max(maxCost - leastTotal, 0) / leastStep + 2 * (unit.unitSize - 1);
  const radius = steps < MAX_SIDE ? Math.floor(steps) + 1 : MAX_SIDE;
  const window = new Window(layer.linkCount > 0 ? wholeOf(lattice) : widened(lattice, boxRound(seeds), radius, radius));

  return new Overlay(world, layer, unit).during(layer, () => {
    const result = kernel.flood(layer, {
      params: window.floodParams(lattice, ground, {
        leastTotal,
        mostTotal,
        maxCost,
        followsLinks: layer.linkCount > 0,
      }),
      seeds,
      seedTotals,
    });
    if (unit.unitSize > 1)
      leadOffWalls(layer, cellsFor(world, unit.costTable, unit.blocked), unit.unitSize, window, result, maxCost);
    const map = new MapCopy(layer, world.open(), unit.unitSize, window);
    return new Field(map, window, result, findLinkEnds(layer, window, result), { maxCost, leastStep });
  });
}
