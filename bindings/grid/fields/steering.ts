// Turns a flow field's steps into headings. On even ground many paths are equally cheap, and all those from one wedge
// of cells lead to the same corner or goal. A unit heads straight for that waypoint. It only ever leaves its cell by a
// legal step: for the cell's `next`, a cheaper cell, or an equal one nearer the same waypoint. So it meets no wall and
// cannot circle.
import type { Point } from "../../geometry/shapes";
import type { PathPoint } from "../../paths/result";
import { directionOf, STEP_X, STEP_Y } from "../map/moves";
import { pack, packedX, packedY } from "../map/points";

/** What steering reads of a flow field. */
export interface SteerableField {
  /** How many places there are. */
  readonly places: number;
  /** A number for each cell that reaches a goal. */
  placeOf(x: number, y: number): number;
  costAt(x: number, y: number): number;
  next(x: number, y: number): PathPoint | undefined;
  /** The cell's own cost when the field was made. */
  groundAt(x: number, y: number): number;
  /** What the step to a neighbour cost when the field was made; Infinity if it was illegal. */
  stepCost(fromX: number, fromY: number, toX: number, toY: number): number;
}

/** Paths whose costs differ by less than this share of a step are equally cheap. */
const TIE = 1e-6;
/** A unit this many times nearer to one side of a corner than to the other could miss the corner point. */
const GRAZING = 16;
/** A unit further than this from its cell's centre, on the side of a wall, is led back. */
const LEEWAY = 0.125;

// What is known of a cell's exits is packed into bits. Bits 0 to 7 are the directions of its cheapest steps.
const CHEAPEST = 0xff;
/**
 * Bits 8 to 15, two for each diagonal direction: whether the unit may drift there through the cell across, and through
 * the cell above or below.
 */
const DRIFTS_AT = 8;
/** Bits 16 to 19: the straight directions in which there is no step. */
const BARRED_AT = 16;
const KNOWN = 1 << 20;

function driftBit(diagonal: number, isAcrossFirst: boolean): number {
  return 1 << (DRIFTS_AT + 2 * (diagonal - 4) + (isAcrossFirst ? 0 : 1));
}

export function unitVector(x: number, y: number): Point {
  const length = Math.sqrt(x * x + y * y);
  return { x: x / length, y: y / length };
}

/** Whether a unit may pass through (viaX, viaY) to the diagonal neighbour: not uphill, and over no dearer ground. */
function canDrift(field: SteerableField, x: number, y: number, viaX: number, viaY: number, diagonal: number): boolean {
  const toX = x + STEP_X[diagonal];
  const toY = y + STEP_Y[diagonal];
  const cost = field.costAt(x, y);
  if (!(field.costAt(viaX, viaY) <= cost && field.costAt(toX, toY) < cost)) return false;
  if (field.stepCost(x, y, viaX, viaY) + field.stepCost(viaX, viaY, toX, toY) === Infinity) return false;
  return field.groundAt(viaX, viaY) <= Math.max(field.groundAt(x, y), field.groundAt(toX, toY));
}

function findExits(field: SteerableField, x: number, y: number): number {
  const cost = field.costAt(x, y);
  let exits = KNOWN;
  for (let direction = 0; direction < 8; direction++) {
    const toX = x + STEP_X[direction];
    const toY = y + STEP_Y[direction];
    const step = field.stepCost(x, y, toX, toY);
    const drop = cost - field.costAt(toX, toY);
    if (drop > 0 && drop >= step * (1 - TIE) && step < Infinity) exits |= 1 << direction;
    if (direction < 4 && step === Infinity) exits |= 1 << (BARRED_AT + direction);
  }
  for (let diagonal = 4; diagonal < 8; diagonal++) {
    const across = 1 << directionOf(STEP_X[diagonal], 0);
    const down = 1 << directionOf(0, STEP_Y[diagonal]);
    const acrossFirst = exits & (across | (1 << diagonal)) && canDrift(field, x, y, x + STEP_X[diagonal], y, diagonal);
    const downFirst = exits & (down | (1 << diagonal)) && canDrift(field, x, y, x, y + STEP_Y[diagonal], diagonal);
    if (acrossFirst) exits |= driftBit(diagonal, true);
    if (downFirst) exits |= driftBit(diagonal, false);
  }
  return exits;
}

function brushesWall(exits: number, offsetX: number, offsetY: number): boolean {
  const across = Math.abs(offsetX) > LEEWAY ? 1 << directionOf(Math.sign(offsetX), 0) : 0;
  const down = Math.abs(offsetY) > LEEWAY ? 1 << directionOf(0, Math.sign(offsetY)) : 0;
  return ((exits >> BARRED_AT) & (across | down)) !== 0;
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
  readonly #field: SteerableField;
  /** By place; 0 until it is needed. */
  readonly #exits: Int32Array;
  /** By place: the packed point, inverted, so that 0 means not yet known. */
  readonly #waypoints: Int32Array;

  constructor(field: SteerableField) {
    this.#field = field;
    this.#exits = new Int32Array(field.places);
    this.#waypoints = new Int32Array(field.places);
  }

  /** A unit vector from (x, y). `next` is where the field steps to from the nearest cell. */
  direction(x: number, y: number, next: Point): Point {
    const cellX = Math.round(x);
    const cellY = Math.round(y);
    if (!brushesWall(this.#exitsOf(cellX, cellY), x - cellX, y - cellY)) {
      const waypoint = this.#waypointOf(cellX, cellY);
      if (this.#canHeadFor(x, y, waypoint)) return unitVector(packedX(waypoint) - x, packedY(waypoint) - y);
    }
    const isStraight = next.x === cellX || next.y === cellY;
    if (isStraight || this.#canHeadFor(x, y, pack(next.x, next.y))) return unitVector(next.x - x, next.y - y);
    return throughCorner(x, y, next);
  }

  /** Whether a unit at (x, y) that heads straight for the target leaves its cell as it may. */
  #canHeadFor(x: number, y: number, target: number): boolean {
    const cellX = Math.round(x);
    const cellY = Math.round(y);
    const exits = this.#exitsOf(cellX, cellY);
    const signX = Math.sign(packedX(target) - cellX);
    const signY = Math.sign(packedY(target) - cellY);
    const direction = directionOf(signX, signY);
    if (signX === 0 || signY === 0) return signX !== signY && (exits & (1 << direction)) !== 0;
    const gapX = 0.5 - signX * (x - cellX);
    const gapY = 0.5 - signY * (y - cellY);
    const isAcrossFirst = gapX * Math.abs(packedY(target) - y) < gapY * Math.abs(packedX(target) - x);
    if (!(exits & driftBit(direction, isAcrossFirst))) return false;
    const viaX = isAcrossFirst ? cellX + signX : cellX;
    const viaY = isAcrossFirst ? cellY : cellY + signY;
    if (this.#field.costAt(viaX, viaY) < this.#field.costAt(cellX, cellY)) return true;
    return this.#waypointOf(viaX, viaY) === target && this.#waypointOf(cellX, cellY) === target;
  }

  #exitsOf(x: number, y: number): number {
    const place = this.#field.placeOf(x, y);
    this.#exits[place] ||= findExits(this.#field, x, y);
    return this.#exits[place];
  }

  /**
   * The cell to head straight for: the first down the field whose cheapest steps include a direction that the one
   * before it lacks, as at a corner; or the goal. All the cells on the way share it.
   */
  #waypointOf(x: number, y: number): number {
    const field = this.#field;
    let known = this.#waypoints[field.placeOf(x, y)];
    if (known !== 0) return ~known;
    const passed: number[] = [];
    let cell = { x, y };
    for (let offered = CHEAPEST; known === 0; ) {
      const next = field.next(cell.x, cell.y);
      if (next === undefined || next.viaLink || this.#exitsOf(cell.x, cell.y) & CHEAPEST & ~offered) {
        known = ~pack(cell.x, cell.y);
      } else {
        const place = field.placeOf(cell.x, cell.y);
        passed.push(place);
        known = this.#waypoints[place];
        offered = this.#exits[place];
        cell = next;
      }
    }
    for (const place of passed) this.#waypoints[place] = known;
    return ~known;
  }
}
