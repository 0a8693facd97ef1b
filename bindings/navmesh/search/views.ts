// A view is what a corner sees on turning toward one of its walls, in the directions that a taut path can leave it by. It is
// the same in every search, so it is kept until an edit touches one of its tiles.
import { type Cover, FIRST, NO_VIEW, STRIDE, X, Y } from "../build/corners";
import type { Tile } from "../build/tile";
import type { Spot } from "../locate/locate";
import { norm } from "../shapes/bounds";
import { ANGLE_SLACK } from "../tolerances";
import { fanOfCorner } from "./fan";
import { Sight } from "./sight";

// A search lists no more than this, so that open country, where sight is long, costs no more than a town.
const MAX_TILES = 24;
const MAX_INTERVALS = 200;

// A view's numbers in the pool. They are few and side by side, as a search would otherwise mostly wait for memory.
/** The last version of the layer in which all its tiles were current. */
const VERSION = 0;
/** The `bitOf` the serial number of each of its tiles. */
const TILE_BITS = 1;
/** How many numbers follow, or TOO_LONG. */
export const SIZE = 2;
/** Then two for each corner that a path could turn at next, from the wall outward: its angle's cosine, and the corner. */
export const HEADER = 3;
export const TOO_LONG = -1;
/** Cosines are whole numbers, rounded up, of which this is 1. */
export const COSINE_SCALE = 1 << 28;

export class Views extends Sight {
  /** It is replaced as views are made. */
  pool = new Int32Array(256);
  /** By all the views that it has made. */
  intervalsPassed = 0;

  #used = 1;
  // Of the view that is being made.
  #covered: Tile[] = [];
  #polygonBits: number[] = [];
  readonly #sights: number[] = [];
  #size = 0;
  #wallX = 0.5;
  #wallY = 0.5;

  /** Where the view starts in the pool. `wall` is FIRST or SECOND. */
  find(corner: number, wall: number): number {
    const { corners, version } = this.layer;
    const view = viewOf(corner, wall);
    const start = corners.viewStarts[view];
    if (start !== NO_VIEW && this.pool[start + VERSION] === (version | 0)) return start;
    if (start === NO_VIEW || !corners.covers[view]?.tiles.every((tile) => this.layer.isCurrent(tile)))
      return this.scan(corner, wall, MAX_INTERVALS, MAX_TILES);
    this.pool[start + VERSION] = version;
    return start;
  }

  /** For a view that has just been found. False only if the polygon is out of sight. */
  mayShow(corner: number, wall: number, { tile, polygon }: Spot): boolean {
    const { viewStarts, covers } = this.layer.corners;
    const view = viewOf(corner, wall);
    if ((this.pool[viewStarts[view] + TILE_BITS] & bitOf(tile.serial)) === 0) return false;
    const { tiles, polygonBits } = covers[view] as Cover;
    const at = tiles.indexOf(tile);
    return at >= 0 && (polygonBits[at] & bitOf(polygon)) !== 0;
  }

  /** Makes the view anew, and returns where it starts. */
  scan(root: number, wall: number, maxIntervals: number, maxTiles: number): number {
    const { layer } = this;
    const { corners } = layer;
    this.#wallX = corners.numbers[STRIDE * root + wall + X];
    this.#wallY = corners.numbers[STRIDE * root + wall + Y];
    this.#size = 0;
    const fan = fanOfCorner(layer, root);
    for (const { tile, polygon } of fan) this.enter(root, tile, polygon);
    this.lookRound(root, fan, wall);
    let done = 0;
    for (; done < this.tiles.length && done < maxIntervals && this.#covered.length <= maxTiles; done++) {
      if (this.isOnSeam(done)) this.#coverAcross(done);
      this.expand(done);
    }

    this.intervalsPassed += done;
    const size = done === this.tiles.length ? this.#size : TOO_LONG;
    const start = this.#reserve(HEADER + Math.max(size, 0));
    const { pool } = this;
    pool[start + VERSION] = layer.version;
    pool[start + TILE_BITS] = this.#covered.reduce((bits, { serial }) => bits | bitOf(serial), 0);
    pool[start + SIZE] = size;
    for (let at = 0; at < size; at++) pool[start + HEADER + at] = this.#sights[at];
    corners.viewStarts[viewOf(root, wall)] = start;
    corners.covers[viewOf(root, wall)] = { tiles: this.#covered.slice(), polygonBits: this.#polygonBits.slice() };
    this.tiles = [];
    this.#covered = [];
    this.#polygonBits = [];
    return start;
  }

  /** When the pool is full, the views still in use move to a new one that they half fill. */
  #reserve(length: number): number {
    if (this.#used + length > this.pool.length) {
      const old = this.pool;
      const { viewStarts } = this.layer.corners;
      const lengthAt = (start: number): number => (start === NO_VIEW ? 0 : HEADER + Math.max(old[start + SIZE], 0));
      this.pool = new Int32Array(
        2 * viewStarts.reduce((sum, start) => sum + lengthAt(start), length + viewStarts.length),
      );
      this.#used = 1;
      for (let view = 0; view < viewStarts.length; view++) {
        const start = viewStarts[view];
        if (start === NO_VIEW) continue;
        viewStarts[view] = this.#used;
        for (let at = start; at < start + lengthAt(start); at++) this.pool[this.#used++] = old[at];
      }
    }
    this.#used += length;
    return this.#used - length;
  }

  protected see(_root: number, corner: number, dx: number, dy: number): void {
    const { tolerance, corners } = this.layer;
    const distance = norm(dx, dy);
    if (distance <= tolerance / 2 || !corners.isTangent(corner, dx, dy, tolerance + ANGLE_SLACK * distance)) return;
    const cosine = Math.ceil((COSINE_SCALE * (dx * this.#wallX + dy * this.#wallY + tolerance)) / distance) | 0;
    const sights = this.#sights;
    let at = this.#size;
    this.#size += 2;
    if (at === sights.length) sights.push(0, 0);
    for (; at > 0 && sights[at - 2] < cosine; at -= 2) {
      sights[at] = sights[at - 2];
      sights[at + 1] = sights[at - 1];
    }
    sights[at] = cosine;
    sights[at + 1] = corner;
  }

  /** A view depends on each tile across a seam that it sees, even one that it does not enter. */
  #coverAcross(interval: number): void {
    for (const { tile } of this.layer.portalsOf(this.tiles[interval], this.edgeOf(interval))) this.#cover(tile);
  }

  protected enter(_root: number, tile: Tile, polygon: number): void {
    const at = this.#cover(tile);
    this.#polygonBits[at] |= bitOf(polygon);
  }

  #cover(tile: Tile): number {
    const covered = this.#covered;
    for (let at = covered.length - 1; at >= 0; at--) if (covered[at] === tile) return at;
    this.#polygonBits.push(0);
    return covered.push(tile) - 1;
  }
}

function viewOf(corner: number, wall: number): number {
  return 2 * corner + +(wall !== FIRST);
}

/** Many numbers share a bit, so a set of bits can only rule one out. */
function bitOf(number: number): number {
  return 1 << (number % 30);
}
