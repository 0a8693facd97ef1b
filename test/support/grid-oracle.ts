// A slow, plain model of Grid that shares no code with it.

export const DIAGONALS = ["never", "noCornerCutting", "cornerCutting", "always"];

export const key = ({ x, y }) => `${x},${y}`;

export function footprint({ x, y }, size) {
  return Array.from({ length: size * size }, (_, i) => ({ x: x + (i % size), y: y + Math.floor(i / size) }));
}

export function distance(a, b) {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
}

export class ModelGrid {
  constructor(width, height, { diagonals = "noCornerCutting", straightCost = 1, diagonalCost } = {}) {
    Object.assign(this, { width, height, diagonals, straightCost });
    this.diagonalCost = diagonalCost ?? straightCost * Math.SQRT2;
    this.walls = new Array(width * height).fill(false);
    this.costs = new Array(width * height).fill(1);
  }

  contains({ x, y }) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  cells() {
    return this.walls.map((_, i) => ({ x: i % this.width, y: Math.floor(i / this.width) }));
  }

  setWall(x, y, wall = true) {
    this.walls[y * this.width + x] = wall;
  }

  setCost(x, y, cost) {
    this.setWall(x, y, cost === Infinity);
    if (cost !== Infinity) this.costs[y * this.width + x] = cost;
  }

  fill({ x, y, width, height }, cost) {
    for (const cell of this.cells()) {
      if (cell.x >= x && cell.x < x + width && cell.y >= y && cell.y < y + height) this.setCost(cell.x, cell.y, cost);
    }
  }

  getCost(x, y) {
    return !this.contains({ x, y }) || this.walls[y * this.width + x] ? Infinity : this.costs[y * this.width + x];
  }

  /** A copy of the map as one call sees it, with the walls under the unit at each of `ends` open. */
  seenBy({ unitSize = 1, blocked = [] } = {}, ...ends) {
    const seen = Object.assign(new ModelGrid(this.width, this.height, this), { unitSize });
    seen.walls = [...this.walls];
    seen.costs = [...this.costs];
    for (const cell of blocked) if (this.contains(cell)) seen.setWall(cell.x, cell.y);
    for (const cell of ends.flatMap((end) => footprint(end, unitSize))) {
      if (this.contains(cell)) seen.setWall(cell.x, cell.y, false);
    }
    return seen;
  }

  costUnder(x, y) {
    if (this.unitSize === 1) return this.getCost(x, y);
    return Math.max(...footprint({ x, y }, this.unitSize).map((cell) => this.getCost(cell.x, cell.y)));
  }

  passesCorner(from, to, rule) {
    const openSides = (this.costUnder(from.x, to.y) < Infinity) + (this.costUnder(to.x, from.y) < Infinity);
    return openSides >= { never: 3, noCornerCutting: 2, cornerCutting: 1, always: 0 }[rule];
  }

  /** Infinity unless the step is legal. */
  stepCost(from, to) {
    const [dx, dy] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
    if (Math.max(dx, dy) !== 1) return Infinity;
    if (dx + dy === 1) return this.straightCost * this.costUnder(to.x, to.y);
    return this.passesCorner(from, to, this.diagonals) ? this.diagonalCost * this.costUnder(to.x, to.y) : Infinity;
  }

  pathCost(path) {
    return path.reduce((sum, to, i) => (i === 0 ? 0 : sum + this.stepCost(path[i - 1], to)), 0);
  }

  /** Dijkstra's search: every position within `maxCost` of a source, cheapest first. `toward` reverses the steps. */
  reach(sources, maxCost = Infinity, toward = false) {
    const open = new Map(sources.map(({ x, y }) => [key({ x, y }), { x, y, cost: 0 }]));
    const settled = new Map();
    while (open.size > 0) {
      const here = [...open.values()].reduce((a, b) => (b.cost < a.cost ? b : a));
      open.delete(key(here));
      settled.set(key(here), here);
      for (const next of footprint({ x: here.x - 1, y: here.y - 1 }, 3)) {
        if (!this.contains(next) || settled.has(key(next))) continue;
        const cost = here.cost + (toward ? this.stepCost(next, here) : this.stepCost(here, next));
        if (cost <= maxCost && cost < (open.get(key(next))?.cost ?? Infinity)) open.set(key(next), { ...next, cost });
      }
    }
    return settled;
  }

  /** The cells after `from` whose inside the line meets, and whether it may pass all the corner points on it. */
  line(from, to) {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const side = (x, y) => dx * (y - from.y) - dy * (x - from.x);
    const between = (value, a, b) => value >= Math.min(a, b) && value <= Math.max(a, b);
    const inBox = (x, y) => between(x, from.x, to.x) && between(y, from.y, to.y);
    const crossed = this.cells().filter(({ x, y }) => {
      const sides = [-0.5, 0.5].flatMap((i) => [side(x + i, y - 0.5), side(x + i, y + 0.5)]);
      return inBox(x, y) && Math.min(...sides) < 0 && Math.max(...sides) > 0;
    });
    const rule = this.diagonals === "never" ? "noCornerCutting" : this.diagonals;
    const passesCorners = crossed.every((cell) => {
      const beyond = { x: cell.x + Math.sign(dx), y: cell.y + Math.sign(dy) };
      const [x, y] = [(cell.x + beyond.x) / 2, (cell.y + beyond.y) / 2];
      return dx * dy === 0 || !inBox(x, y) || side(x, y) !== 0 || this.passesCorner(cell, beyond, rule);
    });
    return { entered: crossed.filter((cell) => key(cell) !== key(from)), passesCorners };
  }

  /** The dearest ground on the line; Infinity if it is blocked. */
  dearestOnLine(from, to) {
    const { entered, passesCorners } = this.line(from, to);
    return passesCorners ? Math.max(0, ...entered.map(({ x, y }) => this.costUnder(x, y))) : Infinity;
  }
}
