import type { Backend, FlowField, Grid, Point } from "gamestruct";
import { type Terrain, toGrid } from "../terrain";

/** One search serves any number of units: a flow field knows the next step from every cell. */
export class Guide {
  readonly terrain: Terrain;
  grid: Grid;
  goal: Point;
  field: FlowField;

  constructor(terrain: Terrain, goal: Point, backend: Backend) {
    this.terrain = terrain;
    this.grid = toGrid(terrain, { backend });
    this.goal = goal;
    this.field = this.grid.flowField(goal);
  }

  setBackend(backend: Backend): void {
    this.grid = toGrid(this.terrain, { backend });
    this.field = this.grid.flowField(this.goal);
  }

  moveGoal(goal: Point): void {
    this.goal = goal;
    this.field = this.grid.flowField(goal);
  }

  /** Infinity makes walls. */
  paint(cells: Point[], cost: number): void {
    for (const { x, y } of cells) {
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
