import { type Backend, type Grid, PathFollower, type PathResult, type Point } from "gamestruct";
import { seededRandom } from "../../../bench/support/random";
import { HARBOURS, type Kind, makeLand, TERRAIN_COSTS, TOWNS } from "./land";

const KINDS = Object.keys(TERRAIN_COSTS) as Kind[];
const UNIT_COUNT = 450;
/** Cells a second, on ground that costs 1. */
const SPEED = 11;

export interface Unit {
  readonly kind: Kind;
  readonly follower: PathFollower;
  readonly pace: number;
  goal: Point;
  /** Of its path, when it took it. Infinity until it has one to this goal. */
  cost: number;
}

/** Three kinds of unit on one grid. Each has its own table of what the ground costs. */
export class Armies {
  grid: Grid;
  readonly units: Unit[];
  arrivals = 0;
  readonly #random = seededRandom(3);
  #turn = 0;

  constructor(backend: Backend) {
    this.grid = makeLand(backend);
    this.#prepare();
    this.units = Array.from({ length: UNIT_COUNT }, (_, i) => {
      const kind = KINDS[i % KINDS.length];
      const follower = new PathFollower([this.#anyPlace(kind)]);
      return { kind, follower, pace: 0.7 + 0.6 * this.#random(), goal: this.#anyPlace(kind), cost: Infinity };
    });
  }

  setBackend(backend: Backend): void {
    this.grid = this.grid.clone({ backend });
    this.#prepare();
  }

  /** Sends each army to this cell, or as near as it can get. Returns those places. */
  rally(cell: Point): [Kind, Point][] {
    return KINDS.map((kind) => {
      const army = this.units.filter((unit) => unit.kind === kind);
      const options = { terrainCosts: TERRAIN_COSTS[kind], partial: true };
      const { path } = this.grid.findPath(army[0].follower.target, cell, options);
      const goal = path[path.length - 1];
      for (const unit of army) Object.assign(unit, { goal, cost: Infinity });
      return [kind, goal];
    });
  }

  search({ kind, follower, goal }: Unit, approximate: boolean): PathResult<Point> {
    return this.grid.findPath(follower.target, goal, { terrainCosts: TERRAIN_COSTS[kind], approximate });
  }

  /** The units take turns to look for a better way, until the time is up. Returns their searches. */
  plan(milliseconds: number, approximate: boolean): PathResult<Point>[] {
    const deadline = performance.now() + milliseconds;
    const results: PathResult<Point>[] = [];
    do {
      const unit = this.units[this.#turn++ % UNIT_COUNT];
      const result = this.search(unit, approximate);
      results.push(result);
      // Taking only a cheaper path keeps a unit from wavering between two that are nearly as good.
      if (result.cost >= unit.cost) continue;
      unit.cost = result.cost;
      unit.follower.follow(result.path);
    } while (performance.now() < deadline && results.length < UNIT_COUNT);
    return results;
  }

  march(seconds: number): void {
    for (const unit of this.units) {
      const { follower } = unit;
      const costs: Record<number, number> = TERRAIN_COSTS[unit.kind];
      const { x, y } = follower.target;
      follower.advance((seconds * SPEED * unit.pace) / (costs[this.grid.getTerrain(x, y)] ?? 1));
      if (!follower.done || unit.cost === Infinity) continue;
      if (unit.cost > 0) this.arrivals++;
      Object.assign(unit, { goal: this.#anyPlace(unit.kind), cost: Infinity });
    }
  }

  /** Does now what the first approximate search of each kind would otherwise do in the middle of a frame. */
  #prepare(): void {
    for (const kind of KINDS) this.grid.prepare({ terrainCosts: TERRAIN_COSTS[kind], approximate: true });
  }

  #anyPlace(kind: Kind): Point {
    const places = kind === "boats" ? HARBOURS : TOWNS;
    return places[Math.floor(this.#random() * places.length)];
  }
}
