import { type Backend, type FlowField, Grid, type Point } from "gamestruct";
import type { Terrain } from "../terrain";

/** One search serves any number of units: a flow field knows the next step from every cell. */
export class Guide {
  readonly terrain: Terrain;
  readonly grid: Grid;
  goal: Point;
  field: FlowField;

  constructor(terrain: Terrain, goal: Point, backend: Backend) {
    this.terrain = terrain;
    this.grid = Grid.fromFlat(terrain.costs, terrain.width, { backend, cost: (tile) => tile });
    this.goal = goal;
    this.field = this.grid.flowField(goal);
  }

  moveGoal(goal: Point): void {
    if (this.grid.isWall(goal.x, goal.y)) return;
    this.goal = goal;
    this.field = this.grid.flowField(goal);
  }

  /** Infinity makes walls. The goal is left alone. */
  paint(cells: Point[], cost: number): void {
    for (const { x, y } of cells) {
      if (x === this.goal.x && y === this.goal.y) continue;
      this.terrain.costs[y * this.terrain.width + x] = cost;
      this.grid.setCost(x, y, cost);
    }
    // A field is a snapshot, so edit first and then make one for the whole stroke.
    this.field = this.grid.flowField(this.goal);
  }

  /** The cell to head for from a position, even one that was just walled over. None at the goal, or when cut off. */
  nextCell(x: number, y: number): Point | undefined {
    return this.field.next(Math.floor(x), Math.floor(y));
  }

  /** What is left to pay from a position: Infinity when cut off. */
  costToGoal(x: number, y: number): number {
    return this.field.costAt(Math.floor(x), Math.floor(y));
  }
}
