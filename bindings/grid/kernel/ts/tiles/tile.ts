import {
  ALL_STEPS,
  ALWAYS,
  CORNER_CUTTING,
  LISTED_STEPS,
  NEAR_CLOSED_STEP,
  NEVER,
  STRAIGHT_STEPS,
  TILE_CELLS,
  TILE_PITCH,
  TILE_SHIFT,
  TILE_SIDE,
  UNCUT_STEPS,
} from "../../../../../assembly/grid/constants";
import { lowestBit } from "../../../../common/bits";
import type { Box } from "../../../../generated/grid";
import { ROWS_AT } from "../../../map/lattice";
import type { Layer } from "../../../map/layer";
import { type CellLink, firstLinkAt } from "../../../map/links";
import { tileBox } from "../../tile-run";
import { unreachedTotals } from "../../totals-store";

const WHOLE_ROW = (1 << TILE_SIDE) - 1;
const NO_LINKS: readonly CellLink[] = [];
const UNREACHED_SIDE = /* @__PURE__ */ Array.from({ length: TILE_SIDE }, () => Infinity);

/** It keeps all its totals, unlike its twin in wasm, since working them out anew takes longer here. */
export class Tile implements Box {
  readonly column: number;
  readonly row: number;
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
  /** NaN for a wall, and off the map. */
  readonly totals: Float64Array;
  /** Which steps it allows. With LISTED_STEPS, and only then, `exits` has the directions in which one may leave a cell. */
  readonly steps: number;
  readonly exits: Uint8Array | undefined;
  /** Those that end in it. */
  readonly links: readonly CellLink[];
  /** By index, the least total that a seed or a link has offered a cell. */
  offers: Float64Array | undefined = undefined;
  /** A bit for each row in which a total has been lowered since it was last swept. */
  changedRows = 0;
  /** The totals known along the two sides that it owns. Those of the other two are its neighbours'. */
  readonly west = UNREACHED_SIDE.slice();
  readonly north = UNREACHED_SIDE.slice();
  /** The rest is as in TileRecord. */
  least = Infinity;
  key = Infinity;
  place = 0;
  goesUp = false;

  /** It takes over `totals`, and has reached no cell. */
  constructor(layer: Layer, column: number, row: number, totals: Float64Array) {
    const box = tileBox(layer, column, row);
    this.column = column;
    this.row = row;
    this.left = box.left;
    this.top = box.top;
    this.right = box.right;
    this.bottom = box.bottom;
    this.totals = totals;
    this.steps = stepsIn(layer, box, markWalls(layer, box, totals));
    this.exits = this.steps === LISTED_STEPS ? exitsIn(layer, box) : undefined;
    this.links = layer.linkCount > 0 ? linksInto(layer, box) : NO_LINKS;
  }

  lower(index: number, total: number): void {
    if (!(total < this.totals[index])) return;
    this.totals[index] = total;
    this.changedRows |= 1 << (index >> TILE_SHIFT);
  }
}

/** Returns whether the box has any. */
function markWalls({ lattice, memory }: Layer, { left, top, right, bottom }: Box, totals: Float64Array): boolean {
  const onMap = WHOLE_ROW >> (TILE_PITCH - right + left);
  let allWalls = 0;
  // Copying is several times as quick as `fill`.
  totals.set(unreachedTotals());
  for (let y = 0; y < TILE_SIDE; y++) {
    let walls = WHOLE_ROW;
    if (top + y <= bottom) {
      const cell = lattice.cellAt(left, top + y);
      walls ^= (memory.view.getInt32(ROWS_AT + (cell >> 3), true) >> (cell & 7)) & onMap;
      allWalls |= walls & onMap;
    }
    for (; walls !== 0; walls &= walls - 1) totals[(y << TILE_SHIFT) + lowestBit(walls)] = Number.NaN;
  }
  return allWalls !== 0;
}

function stepsIn(layer: Layer, box: Box, hasWalls: boolean): number {
  if (layer.flagged > 0 && isNearClosedStep(layer, box)) return LISTED_STEPS;
  if (layer.rule === NEVER) return STRAIGHT_STEPS;
  if (layer.rule === ALWAYS || !hasWalls) return ALL_STEPS;
  return layer.rule === CORNER_CUTTING ? LISTED_STEPS : UNCUT_STEPS;
}

function isNearClosedStep({ lattice, memory, flagsAt }: Layer, { left, top, right, bottom }: Box): boolean {
  const { bytes } = memory;
  let flags = 0;
  for (let y = top; y <= bottom; y++) {
    const first = flagsAt + lattice.cellAt(left, y);
    for (let at = first; at <= first + right - left; at++) flags |= bytes[at];
  }
  return (flags & NEAR_CLOSED_STEP) !== 0;
}

function exitsIn(layer: Layer, { left, top, right, bottom }: Box): Uint8Array {
  const exits = new Uint8Array(TILE_CELLS);
  for (let y = top; y <= bottom; y++) {
    const first = layer.lattice.cellAt(left, y);
    for (let x = 0; x <= right - left; x++) exits[((y - top) << TILE_SHIFT) + x] = layer.exits(first + x);
  }
  return exits;
}

function linksInto({ lattice, linkIndex: { byEnd } }: Layer, { left, top, right, bottom }: Box): CellLink[] {
  const links: CellLink[] = [];
  for (let y = top; y <= bottom; y++) {
    const last = lattice.cellAt(right, y);
    for (let index = firstLinkAt(byEnd, "to", lattice.cellAt(left, y)); index < byEnd.length; index++) {
      if (byEnd[index].to > last) break;
      links.push(byEnd[index]);
    }
  }
  return links;
}
