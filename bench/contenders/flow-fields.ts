import type { Point } from "gamestruct";
import { onBothBackends, type Trial, trial } from "../harness/types";
import { type FlowQueries, shareOfRightSteps } from "../scenes/flow-queries";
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
