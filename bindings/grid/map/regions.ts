import { ALWAYS } from "../../../assembly/grid/constants";
import { lowestBit } from "../../common/bits";
import { ROWS_AT } from "./lattice";
import type { Layer } from "./layer";
import { ringOf, turned } from "./moves";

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
  readonly #labels: Int32Array;
  /** A union-find forest over the labels. */
  #parents = new Int32Array(256);
  #labelCount = 0;
  /** Only "always" joins cells that touch by a corner alone. */
  readonly #directions: number;

  constructor(layer: Layer) {
    this.#labels = new Int32Array(layer.lattice.cells);
    this.#directions = layer.lattice.rule === ALWAYS ? 8 : 4;
    this.relabel(layer);
  }

  /** Edits leave unused labels behind, and enough of them are a reason to start again. */
  get isWorn(): boolean {
    return this.#labelCount > this.#labels.length;
  }

  /** Labels each run of open cells, and joins it to the runs that it touches in the row above. */
  relabel(layer: Layer): void {
    const labels = this.#labels;
    const { stride, cells } = layer.lattice;
    const corner = this.#directions >> 3;
    this.#labelCount = 0;
    for (let first = skip(layer, 0, cells, 0); first < cells; ) {
      const end = skip(layer, first, cells, 1);
      const endAbove = end - stride + corner;
      let label = -1;
      for (let above = skip(layer, first - stride - corner, endAbove, 0); above < endAbove; ) {
        label = this.#join(label, labels[above]);
        above = skip(layer, skip(layer, above, endAbove, 1), endAbove, 0);
      }
      if (label < 0) label = this.#newLabel();
      for (let cell = first; cell < end; cell++) labels[cell] = label;
      first = skip(layer, end, cells, 0);
    }
    for (const { from, to } of layer.links) {
      if (layer.openBit(from) && layer.openBit(to)) this.#join(this.#rootOf(labels[from]), labels[to]);
    }
    this.isExact = true;
  }

  opened(layer: Layer, cell: number): void {
    let label = -1;
    for (let direction = 0; direction < this.#directions; direction++) {
      const next = layer.lattice.neighbour(cell, direction);
      if (layer.openBit(next)) label = this.#join(label, this.#labels[next]);
    }
    this.#labels[cell] = label < 0 ? this.#newLabel() : label;
  }

  /** Nothing is split if the cell's neighbours are still joined within the ring of eight round it. */
  closed(layer: Layer, cell: number): void {
    const ring = ringOf(layer.neighbourhood(cell));
    const corners = ring >> 4;
    const pairs = ring & turned(ring);
    const loneCorners = corners & ~(ring | turned(ring));
    const links = this.#directions === 8 ? countBits(pairs) - countBits(loneCorners) : countBits(pairs & corners);
    if (countBits(ring) - links > 1) this.isExact = false;
  }

  /** The regions that a unit at `cell` can enter. One that stands on a wall joins those round it. */
  homesOf(layer: Layer, cell: number, isOnWall: boolean): number[] {
    if (!isOnWall) return [this.regionOf(layer, cell)];
    const regions: number[] = [];
    for (let direction = 0; direction < this.#directions; direction++) {
      const region = this.regionOf(layer, layer.lattice.neighbour(cell, direction));
      if (region >= 0) regions.push(region);
    }
    return regions;
  }

  /** -1 for a wall. */
  regionOf(layer: Layer, cell: number): number {
    return layer.openBit(cell) ? this.#rootOf(this.#labels[cell]) : -1;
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
