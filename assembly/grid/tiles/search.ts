// A stretch of a search by tiles, which bindings/grid/search/tiles/tile-search.ts explains.
import { spanAt } from "../../common/memory";
import { EAST, EXHAUSTED, FEW_VISITS, FOUND, LINK_IN, NO_MEMORY, NORTH } from "../constants";
import { PAUSED, SOUTH, TILE_PITCH, TILE_SIDE, WEST } from "../constants";
import { firstLinkTo, nextLink } from "../links";
import { bitAt, cellAt, layout, rows, STEP_X, STEP_Y, xOf, yOf } from "../map";
import { TileRecord } from "../records";
import { flagsInTile, TOTALS } from "./cells";
import { boundAt, leastEstimate, params } from "./params";
import { dequeue, emptyQueue, enqueue, tileAtPlace, waiting } from "./queue";
import { settleTile } from "./settle";
import { compareSide, firstHalf, giveSide, KNOWN, secondHalf } from "./sides";
import { hasRunOut, offersOf, offsetOf, ownSide, progress } from "./state";
import { takeUpState, tileAt, tileAtOffset } from "./state";


@inline
function rightOf(tile: TileRecord): i32 {
  return min((tile.column + 1) * TILE_PITCH, layout().width - 1);
}


@inline
function bottomOf(tile: TileRecord): i32 {
  return min((tile.row + 1) * TILE_PITCH, layout().height - 1);
}


@inline
function indexIn(tile: TileRecord, x: i32, y: i32): i32 {
  return (y - tile.row * TILE_PITCH) * TILE_SIDE + x - tile.column * TILE_PITCH;
}

function leastEstimateIn(tile: TileRecord, firstBound: i32): f64 {
  return leastEstimate(firstBound, tile.column * TILE_PITCH, tile.row * TILE_PITCH, rightOf(tile), bottomOf(tile));
}

/** Takes up the state, or starts one. The keys of the waiting tiles are for another aim if `hasTurned`. */
export function beginStretch(isNew: bool, hasTurned: bool): void {
  takeUpState(isNew);
  emptyQueue();
  for (let offset = progress().newestTile; offset != 0; offset = tileAtOffset(offset).older) {
    const tile = tileAtOffset(offset);
    tile.hasChanged = false;
    if (tile.place == 0) continue;
    if (hasTurned) tile.key = tile.least + leastEstimateIn(tile, 0);
    tile.place = 0;
    enqueue(tile);
  }
}

function queue(tile: TileRecord, least: f64, goesUp: bool, key: f64): void {
  tile.hasChanged = true;
  if (key < tile.key || tile.place == 0) {
    tile.key = key;
    enqueue(tile);
  }
  if (least >= tile.least) return;
  tile.least = least;
  tile.goesUp = goesUp;
}

/** Offers a position a total, in the tile that it belongs to. */
export function offerTotal(x: i32, y: i32, total: f64): void {
  if (!(total <= params().maxCost && total < Infinity && bitAt(rows, cellAt(x, y)))) return;
  const tile = tileAt(x / TILE_PITCH, y / TILE_PITCH);
  if (!tile || !offersOf(tile)) return;
  const offers = spanAt<f64>(offersOf(tile));
  if (total >= offers[indexIn(tile, x, y)]) return;
  offers[indexIn(tile, x, y)] = total;
  queue(tile, total, 2 * (y % TILE_PITCH) >= TILE_SIDE, total + leastEstimate(0, x, y, x, y));
}

/** The address of a side of the tile at this offset, or 0 if there is none. */
@inline
function knownAt(owner: i32, side: i32): usize {
  return owner ? ownSide(tileAtOffset(owner), side) : 0;
}

/** A corner lies on two sides of each tile, so it comes to the tile diagonally across by way of the others. */
function shareSide(tile: TileRecord, side: i32): void {
  const column = tile.column + STEP_X[side];
  const row = tile.row + STEP_Y[side];
  if ((column | row) < 0) return;
  const least = compareSide(side);
  if (least == Infinity || least > params().maxCost) return;
  const next = tileAt(column, row);
  if (!next) return;
  const known = ownSide(side < WEST ? next : tile, side);
  let key = giveSide(side, known, boundAt(0).left - tile.column * TILE_PITCH, boundAt(0).top - tile.row * TILE_PITCH);
  if (params().boundCount > 1) key = min(key, least + leastEstimateIn(next, 1));
  queue(next, least, side & 1 ? side == NORTH : secondHalf < firstHalf, key);
}

function followLinksBack(tile: TileRecord): void {
  for (let y = tile.row * TILE_PITCH; y <= bottomOf(tile); y++) {
    const first = cellAt(tile.column * TILE_PITCH, y);
    const last = cellAt(rightOf(tile), y);
    for (let link = firstLinkTo(first); link.cell >= first && link.cell <= last; link = nextLink(link)) {
      const total = spanAt<f64>(TOTALS)[indexIn(tile, xOf(link.cell, y), y)] + link.cost;
      const fromY = yOf(link.otherCell);
      offerTotal(xOf(link.otherCell, fromY), fromY, total);
    }
  }
}

function visit(tile: TileRecord): void {
  const column = tile.column;
  const row = tile.row;
  KNOWN[EAST] = knownAt(offsetOf(column + 1, row), EAST);
  KNOWN[SOUTH] = knownAt(offsetOf(column, row + 1), SOUTH);
  KNOWN[WEST] = ownSide(tile, WEST);
  KNOWN[NORTH] = ownSide(tile, NORTH);
  settleTile(column, row, tile.offers ? offersOf(tile) : 0, tile.goesUp);
  progress().visits++;
  tile.least = Infinity;
  if (column == params().x / TILE_PITCH && row == params().y / TILE_PITCH) {
    params().total = spanAt<f64>(TOTALS)[indexIn(tile, params().x, params().y)];
  }
  for (let side = 0; side < 4; side++) shareSide(tile, side);
  if (flagsInTile & LINK_IN) followLinksBack(tile);
}

/** Returns how it ends. */
export function runStretch(): i32 {
  const state = progress();
  for (; !hasRunOut; visit(dequeue())) {
    const key = (state.leastKey = waiting > 0 ? tileAtPlace(1).key : Infinity);
    if (waiting == 0) return EXHAUSTED;
    const isProven = min(params().total, params().maxCost) + params().lead < key - params().rounding * abs(key);
    if (isProven && state.visits >= params().fewestVisits) return FOUND;
    const isInMaze = state.visits > FEW_VISITS + params().mazeVisitsPerTile * state.tileCount;
    if (isInMaze && state.visits > params().mazeVisits) return PAUSED;
  }
  return NO_MEMORY;
}
