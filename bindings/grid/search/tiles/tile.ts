import {
  ALL_STEPS,
  ALWAYS,
  CORNER_CUTTING,
  LISTED_STEPS,
  NEAR_CLOSED_STEP,
  NEVER,
  STRAIGHT_STEPS,
  TILE_CELLS,
  TILE_SHIFT,
  TILE_SIDE,
  UNCUT_STEPS,
} from "../../../../assembly/grid/constants";
import { lowestBit } from "../../../common/bits";
import type { Box } from "../../../generated/grid";
import type { TileCells } from "../../kernel/kernel";
import { ROWS_AT } from "../../map/lattice";
import type { Layer } from "../../map/layer";
import { type CellLink, firstLinkAt } from "../../map/links";

/** From one tile to the next, in cells. Neighbours share a row or a column. */
export const TILE_PITCH = TILE_SIDE - 1;
const WHOLE_ROW = (1 << TILE_SIDE) - 1;
const NO_LINKS: readonly CellLink[] = [];
let unreached: Float64Array | undefined;

/** The column or row of the tile that a coordinate belongs to. Of two that share it, that is the later. */
export function tileOf(coordinate: number): number {
  return (coordinate / TILE_PITCH) | 0;
}

/** The cells of a tile that are on the map. */
export function tileBox(layer: Layer, column: number, row: number): Box {
  const left = column * TILE_PITCH;
  const top = row * TILE_PITCH;
  return {
    left,
    top,
    right: Math.min(left + TILE_PITCH, layer.width - 1),
    bottom: Math.min(top + TILE_PITCH, layer.height - 1),
  };
}

export class Tile implements TileCells, Box {
  /** Counts the tiles of its search. */
  readonly number: number;
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
  readonly rows: number;
  readonly totals: Float64Array;
  readonly steps: number;
  readonly exits: Uint8Array | undefined;
  /** Those that end in it. */
  readonly links: readonly CellLink[];
  changedRows = 0;
  goesUp = false;
  /** Among the cells lowered since it was last settled: the least total, and the least total plus estimate. */
  least = Infinity;
  key = Infinity;

  /** It takes over `totals`, and has reached no cell. */
  constructor(number: number, layer: Layer, box: Box, totals: Float64Array) {
    this.number = number;
    this.left = box.left;
    this.top = box.top;
    this.right = box.right;
    this.bottom = box.bottom;
    this.rows = box.bottom - box.top + 1;
    this.totals = totals;
    this.steps = stepsIn(layer, box, markWalls(layer, box, totals));
    this.exits = this.steps === LISTED_STEPS ? exitsIn(layer, box) : undefined;
    this.links = layer.linkCount > 0 ? linksInto(layer, box) : NO_LINKS;
  }

  indexOf(x: number, y: number): number {
    return ((y - this.top) << TILE_SHIFT) + x - this.left;
  }
}

/** Returns whether the box has any. */
function markWalls({ lattice, memory }: Layer, { left, top, right, bottom }: Box, totals: Float64Array): boolean {
  const onMap = WHOLE_ROW >> (TILE_PITCH - right + left);
  let allWalls = 0;
  // Copying is several times as quick as `fill`.
  unreached ??= new Float64Array(TILE_CELLS).fill(Infinity);
  totals.set(unreached);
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
