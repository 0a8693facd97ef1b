import type { GoalRequest } from "../input/request";
import { boxRound, widened } from "../map/boxes";
import type { Layer } from "../map/layer";
import { Overlay } from "../map/overlay";
import { pack, packedX, packedY } from "../map/points";
import type { Unit } from "../map/unit";
import { cellsFor, UnitCells } from "../map/unit-cells";
import { Window } from "../map/window";
import type { World } from "../map/world";
import { Goal } from "../search/goal";

export interface SeedRequest extends GoalRequest {
  readonly goalCosts: readonly number[];
  readonly partial: boolean;
}

/** The positions at which a field's unit has arrived. */
export interface Seeds {
  /** What each starts at, by packed point. */
  readonly totals: ReadonlyMap<number, number>;
  readonly leastTotal: number;
  readonly mostTotal: number;
}

/** All the open positions at the least distance from a point. It looks in square rings, cut to the map. */
function nearestOpen(layer: Layer, point: number): number[] {
  const { lattice, width, height } = layer;
  const centreX = packedX(point);
  const centreY = packedY(point);
  let least = Infinity;
  let nearest: number[] = [];
  const consider = (x: number, y: number): void => {
    if (!lattice.contains(x, y) || !layer.openBit(lattice.cellAt(x, y))) return;
    const squared = (x - centreX) * (x - centreX) + (y - centreY) * (y - centreY);
    if (squared < least) [least, nearest] = [squared, []];
    if (squared === least) nearest.push(pack(x, y));
  };
  for (let radius = 0; radius * radius <= least && radius < Math.max(width, height); radius++) {
    for (const side of [-radius, radius]) {
      const [row, column] = [centreY + side, centreX + side];
      const right = row >= 0 && row < height ? Math.min(centreX + radius, width - 1) : -1;
      const bottom = column >= 0 && column < width ? Math.min(centreY + radius, height - 1) : -1;
      for (let x = Math.max(centreX - radius, 0); x <= right; x++) consider(x, row);
      for (let y = Math.max(centreY - radius, 0); y <= bottom; y++) consider(column, y);
    }
  }
  return nearest;
}

/** Whether the unit whose view is `layer` fits at some position that counts as arriving at `point`. */
function canArrive(layer: Layer, sightMap: UnitCells, goal: Goal, point: number): boolean {
  const { lattice } = layer;
  if (layer.openBit(lattice.cellOf(point))) return true;
  let isFound = false;
  goal.eachRow(point, (y, left, right) => {
    for (let x = left; x <= right && !isFound; x++) {
      if (layer.openBit(lattice.cellAt(x, y))) isFound = !goal.needsSight || goal.seesGoal(sightMap, point, x, y);
    }
  });
  return isFound;
}

/** With `partial`, the goals at which the unit cannot arrive, by index, and the positions that stand in for each. */
function standIns(world: World, goal: Goal, unit: Unit): Map<number, number[]> {
  const { layer } = world.viewFor(unit);
  const overlay = new Overlay(world, layer, unit);
  world.open();
  return overlay.during(layer, () => {
    // Sight takes no notice of the overlay, so that is undone if it is on the grid's own cells.
    const sightMap = new UnitCells(world, [], layer === world.layer ? new Set(overlay.flipped) : undefined);
    const positions = new Map<number, number[]>();
    for (const [index, point] of goal.points.entries())
      if (!canArrive(layer, sightMap, goal, point)) positions.set(index, nearestOpen(layer, point));
    return positions;
  });
}

export function seedsOf(world: World, request: SeedRequest, unit: Unit): Seeds {
  const { goals, goalCosts } = request;
  const goal = new Goal(world.lattice, request, unit.unitSize);
  const moved = request.partial ? standIns(world, goal, unit) : undefined;
  const totals = new Map<number, number>();
  const add = (position: number, total: number): void => {
    if (total < (totals.get(position) ?? Infinity)) totals.set(position, total);
  };
  for (const [index, positions] of moved ?? []) for (const position of positions) add(position, goalCosts[index]);
  const kept = [...goals.keys()].filter((index) => !moved?.has(index));
  if (goal.hasRange) addRanges(world, goal, kept, goalCosts, add);
  else for (const index of kept) add(goals[index], goalCosts[index]);
  const leastTotal = goalCosts.reduce((least, cost) => Math.min(least, cost), goalCosts[0] ?? 0);
  return { totals, leastTotal, mostTotal: goalCosts.reduce((most, cost) => Math.max(most, cost), leastTotal) };
}

/** Adds each position in range of some goals once, at the cost of the cheapest such goal. */
function addRanges(
  world: World,
  goal: Goal,
  indices: number[],
  goalCosts: readonly number[],
  add: (position: number, total: number) => void,
): void {
  const window = new Window(widened(world.lattice, boxRound(goal.points), goal.reach + goal.span, goal.reach));
  const isSeed = new Uint8Array(window.places);
  const cells = cellsFor(world, [], []);
  for (const index of indices.sort((a, b) => goalCosts[a] - goalCosts[b])) {
    const point = goal.points[index];
    goal.eachRow(point, (y, left, right) => {
      for (let x = left, place = window.placeOf(x, y); x <= right; x++, place++) {
        if (isSeed[place] || (goal.needsSight && !goal.seesGoal(cells, point, x, y))) continue;
        isSeed[place] = 1;
        add(pack(x, y), goalCosts[index]);
      }
    });
  }
}
