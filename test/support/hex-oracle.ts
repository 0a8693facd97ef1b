// A grid of hexagons as honeycomb-grid sees it, with the plainest search and sight on top.
import fc from "fast-check";
import { defineHex, distance, Orientation } from "honeycomb-grid";
import { seededRandom } from "../../bench/support/random";
import { HexGrid } from "../../bindings";

export const LAYOUTS = ["odd-r", "even-r", "odd-q", "even-q"];
export const at = (x, y) => ({ x, y });
export const key = ({ x, y }) => `${x},${y}`;

export function honeycombHex(layout, dimensions = 1) {
  const orientation = layout.endsWith("q") ? Orientation.FLAT : Orientation.POINTY;
  return defineHex({ dimensions, orientation, offset: layout.startsWith("odd") ? -1 : 1 });
}

export class HexModel {
  closed = new Set();

  constructor(width, height, layout) {
    this.Hex = honeycombHex(layout);
    this.grid = new HexGrid(width, height, { layout });
    const cellAt = (x, y) => ({ x, y, hex: new this.Hex({ col: x, row: y }), cost: 1, isWall: false, kind: 0 });
    // With a border of walls.
    this.all = Array.from({ length: (width + 2) * (height + 2) }, (_, i) =>
      cellAt((i % (width + 2)) - 1, Math.floor(i / (width + 2)) - 1),
    );
    this.cells = this.all.filter(({ x, y }) => x >= 0 && y >= 0 && x < width && y < height);
    for (const cell of this.all) {
      const { x, y } = cell.hex;
      Object.assign(cell, { center: at(x, y), isWall: !this.cells.includes(cell) });
    }
    for (const cell of this.cells) {
      const isNear = ({ x, y }) => Math.abs(x - cell.x) < 2 && Math.abs(y - cell.y) < 2;
      cell.neighbors = this.cells.filter((other) => isNear(other) && this.distance(cell, other) === 1);
    }
  }

  cellOf = ({ x, y }) => this.cells[y * this.grid.width + x];

  distance(a, b) {
    return distance(this.Hex.prototype, a.hex, b.hex);
  }

  /** One random edit, to both. */
  edit(random, costs, closesSteps) {
    const pick = (list) => list[Math.floor(random() * list.length)];
    const cell = pick(this.cells);
    const roll = random();
    if (roll < 0.3) {
      cell.isWall = roll < 0.24;
      this.grid.setWall(cell.x, cell.y, cell.isWall);
    } else if (roll < 0.7) {
      Object.assign(cell, { cost: costs(), isWall: false });
      this.grid.setCost(cell.x, cell.y, cell.cost);
    } else if (roll < 0.85) {
      cell.kind = pick([0, 1, 2]);
      this.grid.setTerrain(cell.x, cell.y, cell.kind);
    } else if (closesSteps && cell.neighbors.length > 0) {
      const other = pick(cell.neighbors);
      const isOpen = random() < 0.1;
      for (const [from, to] of [
        [cell, other],
        [other, cell],
      ].slice(pick([0, 1]))) {
        this.closed[isOpen ? "delete" : "add"](`${key(from)} ${key(to)}`);
        this.grid.setStep(from, to, isOpen);
      }
    }
  }

  costOf(cell, { blocked = [], terrainCosts = {} } = {}) {
    const isBlocked = blocked.some(({ x, y }) => x === cell.x && y === cell.y);
    return cell.isWall || isBlocked ? Infinity : cell.cost * (terrainCosts[cell.kind] ?? 1);
  }

  isClosed = (from, to) => this.closed.size > 0 && this.closed.has(`${key(from)} ${key(to)}`);
  isThinWall = (a, b) => this.isClosed(a, b) && this.isClosed(b, a);

  stepCost(from, to, options) {
    return from.neighbors.includes(to) && !this.isClosed(from, to) ? this.costOf(to, options) : Infinity;
  }

  costOfPath(path, options) {
    const cells = path.map(this.cellOf);
    return cells.slice(1).reduce((sum, cell, i) => sum + this.stepCost(cells[i], cell, options), 0);
  }

  /** Dijkstra's search. */
  costsFrom(start, options = {}) {
    const { maxCost = Infinity, stopAt = [] } = options;
    const done = new Map();
    for (const open = new Map([[start, 0]]); open.size > 0; ) {
      const [cell, total] = [...open].reduce((best, entry) => (entry[1] < best[1] ? entry : best));
      open.delete(cell);
      done.set(cell, total);
      if (cell !== start && stopAt.includes(cell)) continue;
      for (const next of cell.neighbors) {
        const sum = total + this.stepCost(cell, next, options);
        if (!done.has(next) && sum <= maxCost * (1 + 1e-12) && sum < (open.get(next) ?? Infinity)) open.set(next, sum);
      }
    }
    return done;
  }

  /** The cells that a line between centres passes through, in order, once it is moved a hair to one side. */
  #crossed(from, to, side) {
    const [dx, dy] = [to.center.x - from.center.x, to.center.y - from.center.y];
    const length = Math.hypot(dx, dy);
    const along = ({ x, y }) => ((x - from.center.x) * dx + (y - from.center.y) * dy) / length;
    const aside = ({ x, y }) => ((x - from.center.x) * dy - (y - from.center.y) * dx) / length;
    const isCrossed = (cell) => {
      if (Math.abs(aside(cell.center)) > 1.01 || Math.abs(along(cell.center) - length / 2) > length / 2 + 1e-9)
        return false;
      cell.corners ??= cell.hex.corners;
      const offsets = cell.corners.map((corner) => side * aside(corner));
      const isAlongEdge = offsets.filter((offset) => Math.abs(offset) < 1e-9).length === 2;
      return Math.max(...offsets) > 1e-9 && (Math.min(...offsets) < -1e-9 || isAlongEdge);
    };
    return this.all.filter(isCrossed).sort((a, b) => along(a.center) - along(b.center));
  }

  sees(from, to, options) {
    if (from === to) return true;
    const [left, right] = [1, -1].map((side) => this.#crossed(from, to, side));
    const isOpen = (cell) => cell === to || this.costOf(cell, options) < Infinity;
    let lit = [from];
    for (let i = 1; i < left.length; i++) {
      lit = [left[i], right[i]].filter((cell) => isOpen(cell) && lit.some((last) => !this.isThinWall(last, cell)));
    }
    return lit.length > 0;
  }
}

/** Random maps in every layout, each checked again after more edits. */
export function forHexScenes(numRuns, check, maxSide = 12) {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const random = seededRandom(seed);
      const below = (limit) => Math.floor(random() * limit);
      const pick = (list) => list[below(list.length)];
      const model = new HexModel(1 + below(maxSide), 1 + below(maxSide), pick(LAYOUTS));
      const costs = pick([
        () => 1,
        () => 1 + below(4),
        () => (1 + below(9)) / 10,
        () => 1 + random(),
        () => 1 + random() / 1e3,
        () => 10 ** (6 * random() - 3),
      ]);
      const closesSteps = random() < 0.5;
      const someCells = (most) => Array.from({ length: below(most + 1) }, () => pick(model.cells));
      for (let round = 0; round < 3; round++) {
        for (let edits = below(model.cells.length); edits > 0; edits--) model.edit(random, costs, closesSteps);
        const unit = {
          blocked: someCells(3),
          terrainCosts: pick([undefined, { 1: 0.5 }, { 0: 3, 1: 2, 2: Infinity }]),
        };
        check({ model, grid: model.grid, unit, pick, someCells });
      }
    }),
    { numRuns },
  );
}
