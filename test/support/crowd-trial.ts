// Steps a crowd, and checks by brute force at every step what a game may rely on.
import { Crowd } from "../../bindings";

const SLACK = 1 + 1e-6;
/** Bodies that were put on top of each other are held to the rule once they are less deep than this. */
const PILED = 0.23;

const lengthOf = (x, y) => Math.sqrt(x * x + y * y);
export const distance = (a, b) => lengthOf(a.x - b.x, a.y - b.y);

export function gapToRect(point, { x, y, width, height }) {
  const dx = Math.max(x - point.x, point.x - x - width, 0);
  const dy = Math.max(y - point.y, point.y - y - height, 0);
  return lengthOf(dx, dy);
}

/** How far a point is from the nearest wall, thin wall or edge of a grid, if that is less than `reach`. */
export function gapOnGrid(grid, cellSize, point, reach, terrainCosts = {}) {
  const cellOf = (value) => Math.floor(value / cellSize);
  const isThin = (a, b) => !grid.isWall(b.x, b.y) && !grid.canStep(a, b) && !grid.canStep(b, a);
  let gap = reach;
  for (let y = cellOf(point.y - reach); y <= cellOf(point.y + reach); y++) {
    for (let x = cellOf(point.x - reach); x <= cellOf(point.x + reach); x++) {
      const cell = { x: x * cellSize, y: y * cellSize, width: cellSize, height: cellSize };
      if (grid.isWall(x, y) || terrainCosts[grid.getTerrain(x, y)] === Infinity) {
        gap = Math.min(gap, gapToRect(point, cell));
      } else if (grid.hasThinWalls) {
        if (isThin({ x, y }, { x: x - 1, y })) gap = Math.min(gap, gapToRect(point, { ...cell, width: 0 }));
        if (isThin({ x, y }, { x, y: y - 1 })) gap = Math.min(gap, gapToRect(point, { ...cell, height: 0 }));
      }
    }
  }
  return gap;
}

/** Each pair of agents whose bodies overlap by more than `least`, with the depth as a share of the smaller radius. */
export function overlaps({ ids, x, y, radius }, least) {
  const left = x.map((centre, row) => centre - radius[row]);
  const rows = Array.from(ids).sort((a, b) => left[a] - left[b]);
  const found = [];
  for (let at = 0; at < rows.length; at++) {
    const a = rows[at];
    for (let next = at + 1; next < rows.length && left[rows[next]] < x[a] + radius[a]; next++) {
      const b = rows[next];
      if (Math.abs(y[a] - y[b]) >= radius[a] + radius[b]) continue;
      const depth = (radius[a] + radius[b] - lengthOf(x[a] - x[b], y[a] - y[b])) / Math.min(radius[a], radius[b]);
      if (depth > least) found.push({ key: `${Math.min(a, b)} ${Math.max(a, b)}`, depth });
    }
  }
  return found;
}

export class Trial {
  steps = 0;
  /** Of all the moves that agents have made, how many went back on the one before. */
  moves = 0;
  reversals = 0;
  /** What each step has returned. */
  finished = [];
  /** Set it to allow jumps. */
  hasLinks = false;
  #gapAt;
  #costs = new Map();
  #piled = new Set();
  #inWall = new Set();
  #lastMoves = new Map();
  #isDisturbed = true;

  /** `world` has the `map`, its `cellSize`, and `gapAt(point, reach, terrainCosts)`: the distance to a wall. */
  constructor(backend, world = {}) {
    this.world = world;
    this.crowd = new Crowd(world.map, { backend, cellSize: world.cellSize });
    if (this.crowd.backend !== backend) throw new Error(`The crowd runs on ${this.crowd.backend}.`);
    this.#gapAt = world.gapAt ?? (() => Infinity);
  }

  add(options) {
    const agent = this.crowd.add({ radius: 5, speed: 60, ...options });
    this.#costs.set(agent.id, options.terrainCosts);
    this.#lastMoves.delete(agent.id);
    this.disturb();
    return agent;
  }

  /** Call it after placing an agent or editing the map: what then overlaps is excused until it has parted. */
  disturb() {
    this.#isDisturbed = true;
  }

  get isStill() {
    return [...this.crowd].every(({ vx, vy }) => vx === 0 && vy === 0);
  }

  get isDone() {
    return [...this.crowd].every(({ status }) => status !== "moving");
  }

  get inWalls() {
    return [...this.crowd].filter((agent) => this.#isInWall(agent));
  }

  get depth() {
    return Math.max(0, ...overlaps(this.crowd.columns(), 0).map(({ depth }) => depth));
  }

  step(seconds = 1 / 60) {
    const { crowd } = this;
    const before = crowd.columns();
    if (this.#isDisturbed) {
      this.#piled = new Set(overlaps(before, PILED).map(({ key }) => key));
      this.#inWall = new Set(this.inWalls.map(({ id }) => id));
      this.#isDisturbed = false;
    }
    const finished = crowd.step(seconds);
    this.finished.push(...finished);
    this.steps++;
    const after = crowd.columns();
    this.#checkBodies(after);
    const agents = [...crowd];
    const topSpeed = agents.reduce((top, { speed }) => Math.max(top, speed), 0);
    for (const agent of agents) {
      const row = agent.id;
      const move = { x: after.x[row] - before.x[row], y: after.y[row] - before.y[row] };
      const length = lengthOf(move.x, move.y);
      const most = (agents.length === 1 ? agent.speed * SLACK : 1.5 * topSpeed) * seconds + 1e-4 * agent.radius;
      if (!(length <= most || this.hasLinks)) this.#fail(`agent ${agent.id} moved ${length}`);
      if (length > 0) this.#checkWalls(agent);
      this.#countMove(agent, length > 0.05 * agent.speed * seconds ? move : undefined);
    }
    this.onStep?.(after);
    return finished;
  }

  /** Returns how many steps it took for `isOver` to hold, or Infinity. */
  until(isOver, limit, seconds) {
    for (let step = 1; step <= limit; step++) {
      this.step(seconds);
      if (isOver()) return step;
    }
    return Infinity;
  }

  run(steps, seconds) {
    this.until(() => false, steps, seconds);
  }

  /** Returns how many steps it took until nobody moved again for three seconds. */
  settle(limit) {
    let still = 0;
    const isSettled = () => {
      still = this.isStill ? still + 1 : 0;
      return still > 180;
    };
    const steps = this.until(isSettled, limit + 180) - 180;
    if (steps < Infinity && this.depth > 0.05) this.#fail(`bodies rest ${this.depth} radii deep`);
    return steps;
  }

  #isInWall(agent) {
    return this.#gapAt(agent, agent.radius, this.#costs.get(agent.id)) < 0.99 * agent.radius;
  }

  #checkWalls(agent) {
    if (!this.#isInWall(agent)) this.#inWall.delete(agent.id);
    else if (!this.#inWall.has(agent.id)) this.#fail(`agent ${agent.id} is in a wall at ${agent.x}, ${agent.y}`);
  }

  #checkBodies(columns) {
    const piled = new Set();
    for (const { key, depth } of overlaps(columns, PILED)) {
      if (this.#piled.has(key)) piled.add(key);
      else if (depth > 0.25) this.#fail(`agents ${key} overlap by ${depth} radii`);
    }
    this.#piled = piled;
  }

  #countMove({ id }, move) {
    const last = this.#lastMoves.get(id);
    this.#lastMoves.set(id, move);
    if (move) this.moves++;
    if (move && last && move.x * last.x + move.y * last.y < 0) this.reversals++;
  }

  #fail(problem) {
    throw new Error(`At step ${this.steps}, ${problem}.`);
  }
}
