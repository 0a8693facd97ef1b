import { ALWAYS, LINK_IN, LINK_OUT } from "../../../assembly/grid/constants";
import { lowestBit } from "../../common/bits";
import type { EditLog } from "./edit-log";
import { ROWS_AT } from "./lattice";
import type { Layer } from "./layer";
import type { LinkIndex } from "./links";
import { turned } from "./moves";

/** The label of a cell that is in no region. */
const WALL = 0;

function countBits(fourBits: number): number {
  return (fourBits & 1) + ((fourBits >> 1) & 1) + ((fourBits >> 2) & 1) + ((fourBits >> 3) & 1);
}

/** The first cell from `cell` up to `end` whose bit is not `bit`, or at least `end`. */
function skip(layer: Layer, cell: number, end: number, bit: number): number {
  for (let at = cell; at < end; at += 24) {
    const others = ((layer.memory.view.getInt32(ROWS_AT + (at >> 3), true) ^ -bit) >> (at & 7)) & 0xffffff;
    if (others !== 0) return at + lowestBit(others);
  }
  return end;
}

/**
 * Which open cells are joined to which, taking every step as open and every link as two-way. No path leads from one
 * region to another, and edits keep that true at constant cost. A new wall may split a region unnoticed, which
 * `isExact` tells.
 */
export class Regions {
  isExact = true;
  readonly #layer: Layer;
  readonly #edits: EditLog<number>;
  #editsRead = 0;
  readonly #links: LinkIndex;
  /** By cell. They also say which cells were open when the edits were last read. */
  readonly #labels: Int32Array;
  /** A union-find forest over the labels. */
  #parents = new Int32Array(256);
  #labelCount = 0;
  /** Only "always" joins cells that touch by a corner alone. */
  readonly #directions: number;

  constructor(layer: Layer, edits: EditLog<number>) {
    this.#layer = layer;
    this.#edits = edits;
    this.#links = layer.linkIndex;
    this.#labels = new Int32Array(layer.lattice.cells);
    this.#directions = layer.lattice.rule === ALWAYS ? 8 : 4;
    this.relabel();
  }

  /** Labels each run of open cells, and joins it to the runs that it touches in the row above. */
  relabel(): void {
    const layer = this.#layer;
    const labels = this.#labels;
    const { stride, cells } = layer.lattice;
    const corner = this.#directions >> 3;
    this.#labelCount = WALL + 1;
    for (let first = skip(layer, 0, cells, 0); first < cells; ) {
      const end = skip(layer, first, cells, 1);
      const endAbove = end - stride + corner;
      let label = WALL;
      for (let above = skip(layer, first - stride - corner, endAbove, 0); above < endAbove; ) {
        label = this.#join(label, labels[above]);
        above = skip(layer, skip(layer, above, endAbove, 1), endAbove, 0);
      }
      label ||= this.#newLabel();
      for (let cell = first; cell < end; cell++) labels[cell] = label;
      first = skip(layer, end, cells, 0);
    }
    for (const { from, to } of layer.links) {
      if (layer.openBit(from) && layer.openBit(to)) this.#join(this.#rootOf(labels[from]), labels[to]);
    }
    this.#editsRead = this.#edits.count;
    this.isExact = true;
  }

  /** Follows the edits since the last call, which has to come before any other use. False if it cannot. */
  catchUp(): boolean {
    const layer = this.#layer;
    if (layer.linkIndex !== this.#links) return false;
    if (this.#editsRead === this.#edits.count) return true;
    const edits = this.#edits.since(this.#editsRead);
    if (!edits) return false;
    for (const point of edits) {
      const cell = layer.lattice.cellOf(point);
      const wasOpen = this.#labels[cell] !== WALL;
      if (layer.openBit(cell) === +wasOpen) continue;
      if (layer.flagsOf(cell) & (LINK_IN | LINK_OUT)) return false;
      if (wasOpen) this.#close(cell);
      else this.#open(cell);
    }
    this.#editsRead = this.#edits.count;
    // Edits leave unused labels behind, and enough of them are a reason to start again.
    return this.#labelCount <= this.#labels.length;
  }

  /** The regions that a unit at `cell` can enter. One that stands on a wall can enter all those round it. */
  homesOf(cell: number, isOnWall: boolean): number[] {
    if (!isOnWall) return [this.regionOf(cell)];
    const regions: number[] = [];
    for (let direction = 0; direction < this.#directions; direction++) {
      const region = this.regionOf(this.#layer.lattice.neighbour(cell, direction));
      if (region !== WALL) regions.push(region);
    }
    return regions;
  }

  /** 0 for a wall, and for a cell that an overlay blocks. */
  regionOf(cell: number): number {
    return this.#layer.openBit(cell) ? this.#rootOf(this.#labels[cell]) : WALL;
  }

  #labelBeside(cell: number, direction: number): number {
    return this.#labels[this.#layer.lattice.neighbour(cell, direction)];
  }

  #open(cell: number): void {
    let label = WALL;
    for (let direction = 0; direction < this.#directions; direction++) {
      const other = this.#labelBeside(cell, direction);
      if (other !== WALL) label = this.#join(label, other);
    }
    this.#labels[cell] = label || this.#newLabel();
  }

  /** Nothing is split if the cell's neighbours are still joined within the ring of eight round it. */
  #close(cell: number): void {
    this.#labels[cell] = WALL;
    let ring = 0;
    for (let direction = 0; direction < 8; direction++)
      ring |= +(this.#labelBeside(cell, direction) !== WALL) << direction;
    const corners = ring >> 4;
    const pairs = ring & turned(ring);
    const loneCorners = corners & ~(ring | turned(ring));
    const joins = this.#directions === 8 ? countBits(pairs) - countBits(loneCorners) : countBits(pairs & corners);
    if (countBits(ring) - joins > 1) this.isExact = false;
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

  /** `root` is a root, or WALL for none yet. Returns the root of both. */
  #join(root: number, label: number): number {
    const other = this.#rootOf(label);
    if (root === WALL) return other;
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
