import type { Point } from "gamestruct";
import { onBothBackends, peer, type Trial, trial } from "../harness/types";
import { type FlowQueries, shareOfRightSteps } from "../scenes/flow-queries";
import { gridMaker } from "./paths";

interface Field {
  next(x: number, y: number): Point | undefined;
}

function flowTrial(input: FlowQueries, fieldTo: (goal: Point) => Field): Trial {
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
  const grid = (await gridMaker(input.map, "noCornerCutting", backend))();
  return flowTrial(input, (goal) => grid.flowField(goal));
});

/** What one would write without a library: a border of walls, typed arrays made once, and a fast heap. */
export const plainDijkstra = peer<FlowQueries>("Dijkstra on flatqueue", async (input) => {
  const { width, height, walls, costs } = input.map;
  const stride = width + 2;
  const cellAt = (x: number, y: number) => (y + 1) * stride + x + 1;
  /** 0 is a wall. */
  const tiles = new Float32Array(stride * (height + 2));
  walls.forEach((wall, at) => {
    if (!wall) tiles[cellAt(at % width, Math.floor(at / width))] = costs?.[at] ?? 1;
  });
  const across = Int32Array.of(1, -1, 0, 0, 1, 1, -1, -1);
  const down = Int32Array.of(0, 0, 1, -1, 1, -1, 1, -1).map((dy) => dy * stride);
  const toGoal = new Float64Array(tiles.length);
  const nextCell = new Int32Array(tiles.length);
  const open = new (await import("flatqueue")).default<number>(8 * tiles.length);

  const field: Field = {
    next(x, y) {
      const cell = nextCell[cellAt(x, y)];
      return cell === 0 ? undefined : { x: (cell % stride) - 1, y: Math.floor(cell / stride) - 1 };
    },
  };
  return flowTrial(input, (goal) => {
    toGoal.fill(Infinity);
    nextCell.fill(0);
    toGoal[cellAt(goal.x, goal.y)] = 0;
    open.push(cellAt(goal.x, goal.y), 0);
    while (open.length > 0) {
      const cost = open.peekValue() as number;
      const cell = open.pop() as number;
      if (cost > toGoal[cell]) continue;
      for (let way = 0; way < 8; way++) {
        const from = cell + across[way] + down[way];
        if (!tiles[from] || (way >= 4 && !(tiles[cell + across[way]] && tiles[cell + down[way]]))) continue;
        const total = cost + tiles[cell] * (way < 4 ? 1 : Math.SQRT2);
        if (total >= toGoal[from]) continue;
        toGoal[from] = total;
        nextCell[from] = cell;
        open.push(from, total);
      }
    }
    return field;
  });
});
