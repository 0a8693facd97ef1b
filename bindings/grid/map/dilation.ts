// Grows walls, closed steps and costs by the size of a unit, so that it can be taken for a single cell.
import { CLOSED_STEPS, EAST, NORTH, SOUTH, WEST } from "../../../assembly/grid/constants";
import { factorOf, KINDS, scaledCost } from "../../cells/costs";
import type { Box } from "../../generated/grid";
import { holds, widened } from "./boxes";
import { ROWS_AT } from "./lattice";
import type { Layer } from "./layer";
import type { Unit } from "./unit";

/** A position's traits are bits: the closed steps of all the cells that the unit covers there, and these. */
export const UNFIT = 0x10;
const THIN_WALL_EAST = 0x20;
const THIN_WALL_SOUTH = 0x40;

export type UnitKind = Pick<Unit, "unitSize" | "costTable">;

/** Whether the unit needs a view of its own. */
export function isDerived({ unitSize, costTable }: UnitKind): boolean {
  return unitSize > 1 || costTable.length > 0;
}

/** The grid's own cells. */
export interface Cells {
  readonly layer: Layer;
  /** By cell number; absent while all are 0. */
  readonly kinds: Uint8Array | undefined;
}

/** Whether walls are all that matters to the unit, and it is small enough for `fitsInRow`. */
export function goesByWallsAlone({ layer }: Cells, { unitSize, costTable }: UnitKind): boolean {
  return layer.costsAt === 0 && layer.flagsAt === 0 && costTable.length === 0 && unitSize <= 10;
}

/** A bit for each of the 16 positions from (x, y) eastward at which the unit covers no wall. */
export function fitsInRow(layer: Layer, x: number, y: number, unitSize: number): number {
  if (y + unitSize > layer.height) return 0;
  let columns = -1;
  for (let row = y; row < y + unitSize; row++) columns &= layer.openBitsAt(layer.lattice.cellAt(x, row));
  let fits = 0xffff;
  for (let column = 0; column < unitSize; column++) fits &= columns >> column;
  return fits;
}

export class Dilation {
  /** Both are laid out row after row, and `placeOf` finds a position. */
  readonly traits: Uint8Array;
  /** The dearest cell covered; absent if every cell costs this unit 1. */
  readonly costs: Float64Array | undefined;
  readonly #covered: Box;
  readonly #pitch: number;

  /** Works out each of `positions`. Walls within `forgiven` count as open. */
  constructor(cells: Cells, { unitSize, costTable }: UnitKind, positions: Box, forgiven?: Box) {
    const { layer } = cells;
    const covered = widened(layer, positions, 0, unitSize - 1);
    const width = covered.right - covered.left + 1;
    const height = covered.bottom - covered.top + 1;
    const hasFactors = costTable.some((value, at) => at & 1 && value !== Infinity);
    this.#covered = covered;
    // Blank places after each row keep a position that overhangs the map from taking in the next row.
    this.#pitch = width + Math.min(unitSize, width) - 1;
    this.traits = new Uint8Array(this.#pitch * height);
    this.costs = layer.costsAt || hasFactors ? new Float64Array(this.#pitch * height) : undefined;
    this.#read(cells, costTable, forgiven);
    this.#spread(Math.min(unitSize, width), 1, THIN_WALL_EAST);
    this.#spread(Math.min(unitSize, height), this.#pitch, THIN_WALL_SOUTH);
    for (let y = positions.top; y <= positions.bottom; y++) {
      const overhang = y + unitSize > layer.height ? 0 : layer.width - unitSize + 1;
      for (let x = Math.max(overhang, positions.left); x <= positions.right; x++)
        this.traits[this.placeOf(x, y)] |= UNFIT;
    }
  }

  placeOf(x: number, y: number): number {
    return (y - this.#covered.top) * this.#pitch + x - this.#covered.left;
  }

  #read({ layer, kinds }: Cells, costTable: Unit["costTable"], forgiven: Box | undefined): void {
    const { traits, costs } = this;
    const { left, top, right, bottom } = this.#covered;
    const width = right - left + 1;
    const { bytes, f64 } = layer.memory;
    for (let y = top; y <= bottom; y++) {
      const first = this.placeOf(left, y);
      const firstCell = layer.lattice.cellAt(left, y);
      for (let place = first, cell = firstCell; place < first + width; place++, cell++) {
        traits[place] = (~(bytes[ROWS_AT + (cell >> 3)] >> (cell & 7)) & 1) * UNFIT;
      }
      const firstCost = (layer.costsAt >> 3) + firstCell;
      if (layer.costsAt) costs?.set(f64.subarray(firstCost, firstCost + width), first);
      else costs?.fill(1, first, first + width);
      for (let i = 0, kind = KINDS, factor = 1; costTable.length > 0 && i < width; i++) {
        const kindHere = kinds ? kinds[firstCell + i] : 0;
        if (kindHere !== kind) factor = factorOf(costTable, kindHere);
        kind = kindHere;
        if (factor === Infinity) traits[first + i] = UNFIT;
        else if (costs && factor !== 1) costs[first + i] = scaledCost(costs[first + i], factor);
      }
      for (let i = 0; forgiven && i < width; i++) if (holds(forgiven, left + i, y)) traits[first + i] = 0;
      for (let i = 0; layer.flagged > 0 && i < width; i++) {
        const closed = layer.flagsOf(firstCell + i) & CLOSED_STEPS;
        if (closed) traits[first + i] |= closed | thinWallsOf(layer, firstCell + i, closed);
      }
    }
  }

  /**
   * Merges into each place the `length` - 1 that follow it, `step` apart, nearly doubling the run at each pass. Runs
   * overlap by a cell, so every side between two cells is met by the first pass, which looks for `thinWall`.
   */
  #spread(length: number, step: number, thinWall: number): void {
    const { traits, costs } = this;
    for (let run = 1; run < length; ) {
      const added = Math.min(Math.max(run - 1, 1), length - run);
      const offset = added * step;
      mergeTraits(traits, offset, run === 1 ? thinWall : 0);
      if (costs) mergeCosts(costs, offset);
      run += added;
    }
  }
}

/** Four places at a time. One that has the trait `splitting` becomes unfit. */
function mergeTraits(traits: Uint8Array, offset: number, splitting: number): void {
  const view = new DataView(traits.buffer);
  const end = traits.length - offset;
  const inEachByte = splitting * 0x01010101;
  const toUnfit = Math.clz32(UNFIT) - Math.clz32(splitting);
  let at = 0;
  for (; at + 4 <= end; at += 4) {
    const four = view.getInt32(at, true);
    view.setInt32(at, four | view.getInt32(at + offset, true) | ((four & inEachByte) >> toUnfit), true);
  }
  for (; at < end; at++) traits[at] |= traits[at + offset] | (traits[at] & splitting ? UNFIT : 0);
}

/** Few costs differ from the next, so a test is much quicker than `Math.max`. */
function mergeCosts(costs: Float64Array, offset: number): void {
  for (let at = 0, end = costs.length - offset; at < end; at++) {
    if (costs[at + offset] > costs[at]) costs[at] = costs[at + offset];
  }
}

function thinWallsOf(layer: Layer, cell: number, closed: number): number {
  const east = (closed >> EAST) & (layer.flagsOf(cell + 1) >> WEST) & 1;
  const south = (closed >> SOUTH) & (layer.flagsOf(cell + layer.stride) >> NORTH) & 1;
  return (east ? THIN_WALL_EAST : 0) | (south ? THIN_WALL_SOUTH : 0);
}
