// Random maps and options that mix terrain kinds, closed steps and links.
import { forSeeds, Scene } from "./grid-scenes";

const KINDS = [0, 1, 2, 255];
const FACTORS = [0.5, 1, 2, 3.7, Infinity, Infinity];
const SIDES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

export class MixedScene extends Scene {
  /** A `bare` scene starts with only walls and costs. */
  constructor(seed, { bare = false, ...shape } = {}) {
    super(seed, shape);
    const cells = bare ? 0 : this.model.width * this.model.height;
    const some = (shares) => Math.ceil(cells * this.pick(shares));
    for (let left = some([0, 0.05, 0.5]); left > 0; left--) this.editTerrain();
    for (let left = some([0, 0.01, 0.05, 0.3]); left > 0; left--) this.editStep();
    for (let left = some([0, 0, 0.005, 0.04]); left > 0; left--) this.editLink();
    this.tables = [this.table(), this.table()];
  }

  table() {
    return Object.fromEntries(
      KINDS.filter((kind) => this.chance(kind ? 0.6 : 0.1)).map((kind) => [kind, this.pick(FACTORS)]),
    );
  }

  editTerrain() {
    const { x, y } = this.point();
    this.apply("setTerrain", x, y, this.pick(KINDS));
  }

  editStep() {
    if (this.model.closedSteps.size > 0 && this.chance(0.15)) {
      const { from, to } = this.pick([...this.model.closedSteps.values()]);
      return this.apply("setStep", from, to, true);
    }
    const from = this.point();
    const [dx, dy] = this.pick(SIDES);
    const to = { x: from.x + dx, y: from.y + dy };
    if (!this.model.contains(to)) return;
    this.apply("setStep", from, to, false);
    if (this.chance(0.5)) this.apply("setStep", to, from, false);
  }

  editLink() {
    const cost = this.palette[0] * this.pick([0.01, 1, 2.5, 30]);
    if (this.model.links.size > 0 && this.chance(0.3)) {
      const { from, to } = this.pick([...this.model.links.values()]);
      return this.chance(0.5) ? this.apply("removeLink", from, to) : this.apply("addLink", from, to, cost);
    }
    const [from, to] = [this.point(), this.point()];
    if (from.x !== to.x || from.y !== to.y) this.apply("addLink", from, to, cost);
  }

  edit() {
    this.pick([super.edit, super.edit, this.editTerrain, this.editStep, this.editLink]).call(this);
  }

  unit() {
    const table = () => (this.chance(0.8) ? this.pick(this.tables) : this.table());
    return { ...super.unit(), terrainCosts: this.chance(0.5) ? table() : undefined };
  }

  goalOptions() {
    const range = this.chance(0.35) ? this.pick([0, 1, Math.SQRT2, 2.5, Math.sqrt(13), 6]) : undefined;
    return { ...this.unit(), range, lineOfSight: range !== undefined && this.chance(0.5) ? true : undefined };
  }

  pathOptions(start, goal) {
    const options = super.pathOptions(start, goal);
    if (options.range !== undefined && this.chance(0.5)) options.lineOfSight = true;
    if (this.chance(0.2)) options.straight = true;
    else if (this.chance(0.25)) options.turnCost = this.palette[0] * this.pick([0, 0.001, 0.7, 5]);
    return options;
  }

  /** A walk of legal moves that never comes back to a cell. */
  walk(options) {
    const path = [this.point()];
    const seen = this.model.seenBy(options, path[0]);
    for (let left = this.below(25); left > 0; left--) {
      const moves = seen.moves(path.at(-1)).filter((move) => !path.some(({ x, y }) => x === move.x && y === move.y));
      if (moves.length === 0) break;
      const { cost, ...point } = this.pick(moves);
      path.push(point);
    }
    return path;
  }

  lineOptions() {
    return { ...this.unit(), clearance: this.pick([undefined, 0, 0.125, 0.25, 0.375, 0.5]) };
  }
}

export const forMixes = (numRuns, shape, check) => forSeeds(numRuns, (seed) => new MixedScene(seed, shape), check);
