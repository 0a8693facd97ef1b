// What a step in each direction does, worked out once for a search. Looking it up is quicker than a branch.
import { STEP_X, STEP_Y, stride } from "./map";
import { params } from "./params";


@unmanaged
class Step {
  cost: f64;
  x: i16;
  y: i16;
  cells: i32;
}

const STEPS = memory.data(8 * offsetof<Step>(), 16);


@inline
export function stepOf(direction: i32): Step {
  return changetype<Step>(STEPS + direction * offsetof<Step>());
}

export function setSteps(): void {
  for (let direction = 0; direction < 8; direction++) {
    const step = stepOf(direction);
    step.cost = direction < 4 ? params().straightCost : params().diagonalCost;
    step.x = STEP_X[direction];
    step.y = STEP_Y[direction];
    step.cells = step.y * stride + step.x;
  }
}
