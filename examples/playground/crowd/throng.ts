import { type Backend, Crowd, type FlowField, type Grid, type Point } from "gamestruct";
import { seededRandom } from "../../../bench/support/random";
import { allCells, type Terrain, toGrid } from "../terrain";
import { entrances, isFar } from "./entrances";
import type { Plain } from "./plain";

export const UNIT_RADIUS = 0.3;
/** In cells a second. */
const SPEED = 5;
/** A unit with no more than this left to pay has arrived. */
const ARRIVAL_COST = 4;

/** Units that stream to one goal. One that arrives sets out again from the edge. */
export class Throng implements Plain {
  readonly terrain: Terrain;
  readonly grid: Grid;
  crowd: Crowd;
  goal: Point;
  /** The crowd finds its own way. This tells who has arrived, and who is cut off. */
  field!: FlowField;
  #entrances: Point[] = [];
  readonly #random = seededRandom(3);

  constructor({ terrain, goal }: Plain, backend: Backend) {
    this.terrain = terrain;
    this.grid = toGrid(terrain, { backend });
    this.crowd = new Crowd(this.grid, { backend });
    this.goal = goal;
    this.#survey();
  }

  setBackend(backend: Backend): void {
    this.crowd = Crowd.fromJSON(this.crowd.toJSON(), this.grid, { backend });
  }

  /** Newcomers are spread over the ground that they could have walked to from an entrance. */
  setCount(count: number): void {
    const { crowd, grid } = this;
    for (const unit of [...crowd].slice(count)) crowd.remove(unit);
    if (this.#entrances.length === 0) return;
    const toEntrance = grid.flowField(this.#entrances);
    const starts = allCells(grid).filter(
      ({ x, y }) => !grid.isWall(x, y) && Number.isFinite(toEntrance.costAt(x, y)) && isFar(this.field, { x, y }),
    );
    while (crowd.size < count) {
      crowd.add({ ...this.#anywhereIn(starts), radius: UNIT_RADIUS, speed: SPEED * (0.8 + 0.4 * this.#random()) });
    }
    this.#sendAll();
  }

  moveGoal(goal: Point): void {
    this.goal = goal;
    this.#survey();
    this.#sendAll();
  }

  /** Infinity makes walls. The crowd sees them at its next step. */
  paint(cells: Point[], cost: number): void {
    for (const { x, y } of cells) {
      this.terrain.costs[y * this.terrain.width + x] = cost;
      this.grid.setCost(x, y, cost);
    }
    this.#survey();
  }

  /** Returns how many arrived, and how many are cut off. */
  step(seconds: number): { arrived: number; cutOff: number } {
    this.crowd.step(seconds);
    const tally = { arrived: 0, cutOff: 0 };
    for (const unit of this.crowd) {
      const cost = this.costToGoal(unit);
      if (cost === Infinity) tally.cutOff++;
      if (cost > ARRIVAL_COST || this.#entrances.length === 0) continue;
      tally.arrived++;
      this.crowd.place(unit, this.#anywhereIn(this.#entrances));
    }
    return tally;
  }

  /** What is left to pay from a position: Infinity when cut off. */
  costToGoal({ x, y }: Point): number {
    return this.field.costAt(Math.floor(x), Math.floor(y));
  }

  #sendAll(): void {
    this.crowd.moveTo(this.crowd, { x: this.goal.x + 0.5, y: this.goal.y + 0.5 });
  }

  #survey(): void {
    this.field = this.grid.flowField(this.goal);
    this.#entrances = entrances(this.grid, this.field);
  }

  #anywhereIn(cells: Point[]): Point {
    const { x, y } = cells[Math.floor(this.#random() * cells.length)];
    return { x: x + 0.3 + 0.4 * this.#random(), y: y + 0.3 + 0.4 * this.#random() };
  }
}
