// Turns a flow field's steps into headings. On even ground many paths are equally cheap, and all those from one wedge
// of cells lead to the same corner or goal. A unit heads straight for that waypoint. It only ever leaves its cell by a
// legal step: for the cell's `next`, a cheaper cell, or an equal one nearer the same waypoint. So it meets no wall and
// cannot circle.
import { EAST, NORTH, SOUTH, WEST } from "../../../assembly/grid/constants";
import { lengthened } from "../../common/arrays";
import type { Point } from "../../geometry/shapes";
import { directionOf, STEP_X, STEP_Y } from "../map/moves";
import { pack, packedX, packedY } from "../map/points";
import { FITS, type Pages } from "./pages";
import { BY_LINK, cheapestOf, moveOf, type Steps } from "./steps";

/** A unit this many times nearer to one side of a corner than to the other could miss the corner point. */
const GRAZING = 16;
/** A unit further than this from its cell's centre, on the side of a wall, is led back. */
const LEEWAY = 0.125;
/**
 * A cell's drifts have two bits for each diagonal direction: whether the unit may drift there through the cell across,
 * and through the cell above or below. The eight above them tell which are known.
 */
const KNOWN_SHIFT = 8;

export function unitVector(x: number, y: number): Point {
  const length = Math.sqrt(x * x + y * y);
  return { x: x / length, y: y / length };
}

function brushesWall(exits: number, offsetX: number, offsetY: number): boolean {
  const across = offsetX > LEEWAY ? 1 << EAST : offsetX < -LEEWAY ? 1 << WEST : 0;
  const down = offsetY > LEEWAY ? 1 << SOUTH : offsetY < -LEEWAY ? 1 << NORTH : 0;
  return (~exits & (across | down)) !== 0;
}

/** Heads through the corner point that a cell shares with its diagonal neighbour, entering neither cell beside it. */
function throughCorner(x: number, y: number, next: Point): Point {
  const cellX = Math.round(x);
  const cellY = Math.round(y);
  const gapX = (cellX + next.x) / 2 - x;
  const gapY = (cellY + next.y) / 2 - y;
  const isGrazing = Math.min(Math.abs(gapX), Math.abs(gapY)) * GRAZING <= Math.max(Math.abs(gapX), Math.abs(gapY));
  return isGrazing ? unitVector(cellX - x, cellY - y) : unitVector(gapX, gapY);
}

/** Headings down one field. What it learns of a cell is kept, and depends on the field alone. */
export class Steering {
  readonly #steps: Steps;
  readonly #pages: Pages;
  /** These are by place, and 0 until they are needed. */
  #drifts = new Uint16Array(0);
  #waypoints = new Int32Array(0);
  /** Room for the places on the way to a waypoint. */
  readonly #passed: number[] = [];

  constructor(steps: Steps) {
    this.#steps = steps;
    this.#pages = steps.pages;
  }

  /** A unit vector from (x, y). `move` is the direction in which the field steps from the nearest cell. */
  direction(x: number, y: number, cellX: number, cellY: number, move: number): Point {
    const place = this.#placeOf(cellX, cellY);
    if (!brushesWall(this.#pages.moves[place], x - cellX, y - cellY)) {
      const waypoint = this.#waypointOf(cellX, cellY, place);
      if (this.#canHeadFor(x, y, cellX, cellY, place, waypoint))
        return unitVector(packedX(waypoint) - x, packedY(waypoint) - y);
    }
    const next = { x: cellX + STEP_X[move], y: cellY + STEP_Y[move] };
    if (move < 4 || this.#canHeadFor(x, y, cellX, cellY, place, pack(next.x, next.y)))
      return unitVector(next.x - x, next.y - y);
    return throughCorner(x, y, next);
  }

  #placeOf(x: number, y: number): number {
    const place = this.#pages.placeOf(x, y);
    if (place >= this.#drifts.length) {
      this.#drifts = lengthened(this.#drifts, this.#pages.moves.length);
      this.#waypoints = lengthened(this.#waypoints, this.#pages.moves.length);
    }
    return place;
  }

  /** Whether a unit at (x, y) that heads straight for the target leaves its cell as it may. */
  #canHeadFor(x: number, y: number, cellX: number, cellY: number, place: number, target: number): boolean {
    const steps = this.#steps;
    const cheapest = cheapestOf(this.#pages.steps[place]);
    const signX = Math.sign(packedX(target) - cellX);
    const signY = Math.sign(packedY(target) - cellY);
    const direction = directionOf(signX, signY);
    if (signX === 0 || signY === 0) return signX !== signY && (cheapest & (1 << direction)) !== 0;
    const gapX = 0.5 - signX * (x - cellX);
    const gapY = 0.5 - signY * (y - cellY);
    const isAcrossFirst = gapX * Math.abs(packedY(target) - y) < gapY * Math.abs(packedX(target) - x);
    const viaX = isAcrossFirst ? cellX + signX : cellX;
    const viaY = isAcrossFirst ? cellY : cellY + signY;
    const bit = 1 << (2 * (direction - 4) + +isAcrossFirst);
    if (!(this.#drifts[place] & (bit << KNOWN_SHIFT))) {
      const canDrift = this.#canDrift(cellX, cellY, place, viaX, viaY, direction);
      this.#drifts[place] |= (bit << KNOWN_SHIFT) | (canDrift ? bit : 0);
    }
    if (!(this.#drifts[place] & bit)) return false;
    if (cheapest & (1 << directionOf(viaX - cellX, viaY - cellY))) return true;
    if (steps.totals.peek(viaX, viaY) < steps.costAt(cellX, cellY)) return true;
    return this.#waypointOf(viaX, viaY) === target && this.#waypointOf(cellX, cellY) === target;
  }

  /** Whether a unit may pass through (viaX, viaY) to the diagonal neighbour: not uphill, and over no dearer ground. */
  #canDrift(x: number, y: number, place: number, viaX: number, viaY: number, diagonal: number): boolean {
    const steps = this.#steps;
    const pages = this.#pages;
    const toX = x + STEP_X[diagonal];
    const toY = y + STEP_Y[diagonal];
    const first = 1 << directionOf(viaX - x, viaY - y);
    const moves = pages.moves[place];
    if (!(cheapestOf(pages.steps[place]) & (first | (1 << diagonal)) && moves & first)) return false;
    if (!(pages.movesAt(viaX, viaY) & (1 << directionOf(toX - viaX, toY - viaY)))) return false;
    const fits = (moves & FITS) !== 0;
    const cost = fits ? steps.totals.peek(x, y) : steps.costAt(x, y);
    // From a wall there may be no step straight to the far cell, so it may not have been settled with the others.
    const farCost = fits ? steps.totals.peek(toX, toY) : steps.costAt(toX, toY);
    if (!(steps.totals.peek(viaX, viaY) <= cost && farCost < cost)) return false;
    return pages.groundAt(viaX, viaY) <= Math.max(pages.groundAt(x, y), pages.groundAt(toX, toY));
  }

  /**
   * The cell to head straight for: the first down the field whose cheapest steps include a direction that the one
   * before it lacks, as at a corner; or the goal. All the cells on the way share it. It is kept as a packed point,
   * inverted, so that 0 means not yet known.
   */
  #waypointOf(x: number, y: number, place = this.#placeOf(x, y)): number {
    const passed = this.#passed;
    let count = 0;
    let known = this.#waypoints[place];
    for (let offered = -1; known === 0; ) {
      const entry = this.#steps.entryAt(x, y, place);
      const move = moveOf(entry);
      if (move >= BY_LINK || cheapestOf(entry) & ~offered) known = ~pack(x, y);
      else known = this.#waypoints[place];
      if (known !== 0) break;
      passed[count++] = place;
      offered = cheapestOf(entry);
      x += STEP_X[move];
      y += STEP_Y[move];
      place = this.#placeOf(x, y);
    }
    const waypoints = this.#waypoints;
    while (count > 0) waypoints[passed[--count]] = known;
    return ~known;
  }
}
