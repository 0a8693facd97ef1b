import type { FlowField, Grid, Point } from "gamestruct";
import { onBothBackends, type Trial, trial } from "../harness/types";
import { type FlowQueries, shareOfRightSteps } from "../scenes/flow-queries";
import { cellAt } from "../scenes/maps";
import { gridMaker } from "./our-paths";

interface Field {
  next(x: number, y: number): Point | undefined;
}

export function flowTrial(input: FlowQueries, fieldTo: (goal: Point) => Field): Trial {
  return trial({
    cases: input.goals.length,
    run(index) {
      const field = fieldTo(input.goals[index].goal);
      return input.units.map(({ x, y }) => field.next(x, y));
    },
    check: (steps, index) => shareOfRightSteps(input, index, steps),
  });
}

export const ourFlowField = onBothBackends<FlowQueries>(async (input, backend) => {
  const makeGrid = await gridMaker(input.map, "noCornerCutting", backend);
  let grid = makeGrid();
  const renew = () => {
    grid.dispose();
    grid = makeGrid();
  };
  return { ...flowTrial(input, (goal) => grid.flowField(goal)), renew };
});

/** Whether each unit has Dijkstra's cost, up to `maxCost`, and a heading unless it has arrived or has no way. */
function steersAll({ map, units, goals }: FlowQueries, index: number, field: FlowField, maxCost = Infinity): boolean {
  return units.every((unit) => {
    const cost = goals[index].costsToGoal[cellAt(map, unit)];
    const heading = field.direction(unit.x + 0.25, unit.y - 0.125);
    if (cost === Infinity || cost > maxCost) return field.costAt(unit.x, unit.y) === Infinity;
    return Math.abs(field.costAt(unit.x, unit.y) - cost) <= cost * 1e-6 && (heading !== undefined) === cost > 0;
  });
}

interface Steering {
  unitSizes?: number[];
  maxCost?: number;
  /** Not timed. */
  arrange?(grid: Grid): void;
  /** Timed, before the fields are made. It must leave the units' ways alone. */
  edit?(grid: Grid, index: number): void;
}

/** Makes a field for each size of unit, and reads every unit's `direction` from it. The first size must be 1. */
export function ourSteering({ unitSizes = [1], maxCost, arrange, edit }: Steering = {}) {
  return onBothBackends<FlowQueries>(async (input, backend) => {
    const makeGrid = await gridMaker(input.map, "noCornerCutting", backend);
    let grid: Grid;
    return trial({
      cases: input.goals.length,
      renew() {
        // A grid remembers nothing of its fields, so only edits call for a new one.
        if (grid && !edit) return;
        grid?.dispose();
        grid = makeGrid();
        arrange?.(grid);
        for (const unitSize of unitSizes) grid.prepare({ unitSize });
      },
      run(index) {
        edit?.(grid, index);
        return unitSizes.map((unitSize) => {
          const field = grid.flowField(input.goals[index].goal, { unitSize, maxCost });
          for (const { x, y } of input.units) field.direction(x + 0.25, y - 0.125);
          return field;
        });
      },
      check: ([field], index) => steersAll(input, index, field, maxCost),
    });
  });
}
