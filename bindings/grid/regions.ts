import { lowestBit } from "../common/bits";
import { ALWAYS, ringOf, STEP_X, STEP_Y, turned } from "./moves";
import { packedX, packedY } from "./points";
import type { Route } from "./request";
import { ROWS_AT, type Terrain } from "./terrain";
import { neighbourhood } from "./ts-kernel/terrain";

/** Looking at more cells than this round the goals could cost more than the search that it might save. */
const MAX_CELLS_IN_RANGE = 4096;

function countBits(fourBits: number): number {
  return (fourBits & 1) + ((fourBits >> 1) & 1) + ((fourBits >> 2) & 1) + ((fourBits >> 3) & 1);
}

/** The first cell from `cell` up to `end` whose bit is not `bit`, or at least `end`. */
function skip(terrain: Terrain, cell: number, end: number, bit: number): number {
  for (let at = cell; at < end; at += 24) {
    const others = ((terrain.view.getInt32(ROWS_AT + (at >> 3), true) ^ -bit) >> (at & 7)) & 0xffffff;
    if (others !== 0) return at + lowestBit(others);
  }
  return end;
}

/**
 * Which open cells are joined to which. Edits keep it true in one direction at constant cost: cells of different
 * regions are never joined. A new wall may split a region unnoticed, which `isExact` tells.
 */
export class Regions {
  isExact = true;
  readonly #labels: Int32Array;
  /** A union-find forest over the labels. */
  #parents = new Int32Array(256);
  #labelCount = 0;
  /** Only "always" joins cells that touch by a corner alone. */
  readonly #directions: number;

  constructor(terrain: Terrain) {
    this.#labels = new Int32Array(terrain.cells);
    this.#directions = terrain.rule === ALWAYS ? 8 : 4;
    this.relabel(terrain);
  }

  /** Edits leave unused labels behind, and enough of them are a reason to start again. */
  get isWorn(): boolean {
    return this.#labelCount > this.#labels.length;
  }

  /** Labels each run of open cells, and joins it to the runs that it touches in the row above. */
  relabel(terrain: Terrain): void {
    const labels = this.#labels;
    const { stride, cells } = terrain;
    const corner = this.#directions >> 3;
    this.#labelCount = 0;
    for (let first = skip(terrain, 0, cells, 0); first < cells; ) {
      const end = skip(terrain, first, cells, 1);
      const endAbove = end - stride + corner;
      let label = -1;
      for (let above = skip(terrain, first - stride - corner, endAbove, 0); above < endAbove; ) {
        label = this.#join(label, labels[above]);
        above = skip(terrain, skip(terrain, above, endAbove, 1), endAbove, 0);
      }
      if (label < 0) label = this.#newLabel();
      for (let cell = first; cell < end; cell++) labels[cell] = label;
      first = skip(terrain, end, cells, 0);
    }
    this.isExact = true;
  }

  opened(terrain: Terrain, cell: number): void {
    let label = -1;
    for (let direction = 0; direction < this.#directions; direction++) {
      const next = cell + STEP_Y[direction] * terrain.stride + STEP_X[direction];
      if (terrain.openBit(next)) label = this.#join(label, this.#labels[next]);
    }
    this.#labels[cell] = label < 0 ? this.#newLabel() : label;
  }

  /** Nothing is split if the cell's neighbours are still joined within the ring of eight round it. */
  closed(terrain: Terrain, cell: number): void {
    const ring = ringOf(neighbourhood(terrain.view, terrain.stride, cell));
    const corners = ring >> 4;
    const pairs = ring & turned(ring);
    const loneCorners = corners & ~(ring | turned(ring));
    const links = this.#directions === 8 ? countBits(pairs) - countBits(loneCorners) : countBits(pairs & corners);
    if (countBits(ring) - links > 1) this.isExact = false;
  }

  /** False only if the route is impossible. While `isExact`, true is certain too for a plain unit with no range. */
  mayReach(terrain: Terrain, route: Route): boolean {
    const { start, goals, unitSize, range } = route;
    const reach = range < 0 ? 0 : Math.floor(range);
    if (reach > 0 && goals.length * (2 * reach + 1) ** 2 > MAX_CELLS_IN_RANGE) return true;
    const startX = packedX(start);
    const startY = packedY(start);
    if (unitSize > 1 && !terrain.fits(startX, startY, unitSize)) return true;
    const home = this.#regionsFrom(terrain, terrain.cellAt(startX, startY));
    for (const goal of goals) {
      for (let dy = -reach; dy <= reach; dy++) {
        for (let dx = -reach; dx <= reach; dx++) {
          const x = packedX(goal) + dx;
          const y = packedY(goal) + dy;
          if (!terrain.contains(x, y) || (reach > 0 && Math.sqrt(dx * dx + dy * dy) > range)) continue;
          if ((x === startX && y === startY) || home.includes(this.#regionOf(terrain, terrain.cellAt(x, y))))
            return true;
        }
      }
    }
    return false;
  }

  /** Of the cells that `start` may reach: the least squared distance to `goal`, and how many are that near. */
  nearestTo(terrain: Terrain, start: number, goal: number): [squared: number, count: number] {
    const startCell = terrain.cellAt(packedX(start), packedY(start));
    const home = this.#regionsFrom(terrain, startCell);
    const goalX = packedX(goal);
    const goalY = packedY(goal);
    let least = Infinity;
    let count = 0;
    const consider = (x: number, y: number): void => {
      const squared = (x - goalX) * (x - goalX) + (y - goalY) * (y - goalY);
      if (squared > least || !terrain.contains(x, y)) return;
      const cell = terrain.cellAt(x, y);
      if (cell !== startCell && !home.includes(this.#regionOf(terrain, cell))) return;
      count = squared < least ? 1 : count + 1;
      least = squared;
    };
    consider(goalX, goalY);
    // Square rings outward, each side cut to the map.
    for (let radius = 1; radius * radius <= least; radius++) {
      for (let x = Math.max(goalX - radius, 0); x <= Math.min(goalX + radius, terrain.width - 1); x++) {
        if (goalY < radius && goalY + radius >= terrain.height) break;
        consider(x, goalY - radius);
        consider(x, goalY + radius);
      }
      for (let y = Math.max(goalY - radius + 1, 0); y < Math.min(goalY + radius, terrain.height); y++) {
        if (goalX < radius && goalX + radius >= terrain.width) break;
        consider(goalX - radius, y);
        consider(goalX + radius, y);
      }
    }
    return [least, count];
  }

  /** A start on a wall counts as open, and so joins the regions round it. */
  #regionsFrom(terrain: Terrain, cell: number): number[] {
    if (terrain.openBit(cell)) return [this.#regionOf(terrain, cell)];
    const regions: number[] = [];
    for (let direction = 0; direction < this.#directions; direction++) {
      const region = this.#regionOf(terrain, cell + STEP_Y[direction] * terrain.stride + STEP_X[direction]);
      if (region >= 0) regions.push(region);
    }
    return regions;
  }

  #regionOf(terrain: Terrain, cell: number): number {
    return terrain.openBit(cell) ? this.#rootOf(this.#labels[cell]) : -1;
  }

  #rootOf(label: number): number {
    const parents = this.#parents;
    let at = label;
    while (parents[at] !== at) {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  }

  /** `root` is a root, or -1 for none yet. Returns the root of both. */
  #join(root: number, label: number): number {
    const other = this.#rootOf(label);
    if (root < 0) return other;
    this.#parents[Math.max(root, other)] = Math.min(root, other);
    return Math.min(root, other);
  }

  #newLabel(): number {
    if (this.#labelCount === this.#parents.length) {
      const parents = new Int32Array(2 * this.#labelCount);
      parents.set(this.#parents);
      this.#parents = parents;
    }
    this.#parents[this.#labelCount] = this.#labelCount;
    return this.#labelCount++;
  }
}
